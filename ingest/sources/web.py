"""The one door to the network."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self


class Web:
    def __init__(self, downloads: Path, allowed_hosts: Iterable[str] = ()) -> None:
        self.downloads = downloads

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.cancel()

    def cancel(self) -> None:
        """End every wait at once."""
