"""What the user says about a source."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class ReadOptions:
    images: Path | None = None  # a folder of pictures, found by file name or by id
    mapping: Mapping[str, str] = field(default_factory=dict)  # field -> column
    language: str | None = None  # for sources in several languages; else the user's locale
    collection: str | None = None  # one for all entries, whose ids must then differ across holders
