"""From whatever the user names to entries."""

import csv
from collections.abc import Iterator
from pathlib import Path

from graph.errors import SpoliaError
from ingest.sources.entry import Credit, Entry, Problem
from ingest.sources.options import ReadOptions
from ingest.sources.web import Web

_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".jp2"}


def read_source(
    source: str | Path, web: Web, options: ReadOptions | None = None
) -> Iterator[Entry | Problem]:
    folder = Path(source).resolve()
    if not folder.is_dir():
        raise SpoliaError(f"{source} is not a folder.")
    rows = {}
    if (folder / "catalogue.csv").exists():
        with (folder / "catalogue.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = {row["file"]: row for row in csv.DictReader(file)}
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in _SUFFIXES:
            name = path.relative_to(folder).as_posix()
            row = {key: value for key, value in rows.get(name, {}).items() if value}
            row.pop("file", None)
            yield Entry(
                own_id=row.pop("id", name),
                holder=row.pop("collection", folder.name),
                title=row.pop("title", None),
                file=name,
                picture_path=path,
                date_text=row.pop("date", None),
                medium=row.pop("medium", None),
                credits=(Credit(row.pop("artist")),) if "artist" in row else (),
                workshop=row.pop("workshop", None),
                made_in=row.pop("place", None),
                kept_in=row.pop("kept_in", None),
                other_fields=row,
            )


def column_mapping(
    source: str | Path, web: Web, options: ReadOptions | None = None
) -> dict[str, str]:
    return {}
