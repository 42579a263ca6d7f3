"""A file that is still arriving, and what is needed to go on with it after a break."""

from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO


class Partial:
    def __init__(self, target: Path) -> None:
        self._target = target
        self._bytes = target.with_suffix(".part")
        self._version = target.with_suffix(".version")

    @property
    def size(self) -> int:
        return self._bytes.stat().st_size if self._bytes.exists() else 0

    def resume_headers(self) -> dict[str, str]:
        """Ask for the rest, unless the file has changed on the server meanwhile."""
        if not (self.size and self._version.exists()):
            return {}
        return {"Range": f"bytes={self.size}-", "If-Range": self._version.read_text()}

    def begin(self, headers: Mapping[str, str]) -> BinaryIO:
        self.discard()
        tag = headers.get("ETag", "")
        version = tag if tag.startswith('"') else headers.get("Last-Modified")
        if version and version.isascii() and "Content-Encoding" not in headers:
            self._version.write_text(version)
        return self.extend()

    def extend(self) -> BinaryIO:
        return self._bytes.open("ab")

    def finish(self) -> None:
        self._bytes.replace(self._target)
        self._version.unlink(missing_ok=True)

    def discard(self) -> None:
        self._bytes.unlink(missing_ok=True)
        self._version.unlink(missing_ok=True)
