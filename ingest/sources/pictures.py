"""From an entry to its picture on disk."""

from dataclasses import dataclass
from pathlib import Path

from ingest.sources.entry import Entry
from ingest.sources.web import Web


@dataclass(frozen=True)
class Fetched:
    path: Path
    url: str | None = None


def fetch_picture(entry: Entry, web: Web) -> Fetched | None:
    return Fetched(entry.picture_path) if entry.picture_path else None
