"""What an ingest did."""

import logging
from dataclasses import dataclass, field

log = logging.getLogger(__name__)

MAX_LOGGED = 200  # failures; `spolia status` has the rest


@dataclass
class IngestReport:
    artworks: int = 0  # read from the sources, and chosen by --where
    new: int = 0
    updated: int = 0
    left_out: int = 0  # by --where
    undated: int = 0
    unread_dates: int = 0  # of the undated, those that have a date text
    without_picture: int = 0
    analysed: int = 0  # pictures that the models looked at
    reused: int = 0  # artworks whose picture was analysed before
    new_pictures: int = 0  # artworks that have another picture or analysis than before
    with_imported_poses: int = 0
    failures: dict[str, str] = field(default_factory=dict)  # the cause, by file or address

    def fail(self, name: str, cause: str) -> None:
        if name not in self.failures and len(self.failures) < MAX_LOGGED:
            log.warning("%s: %s", name, cause)
        self.failures[name] = cause

    def __str__(self) -> str:
        unchanged = self.artworks - self.new - self.updated
        kinds = f"{self.new:,} new, {self.updated:,} updated, {unchanged:,} unchanged"
        lines = [f"Artworks: {self.artworks:,} ({kinds})."]
        if self.analysed or self.reused:
            lines.append(f"Pictures: {self.analysed:,} analysed, {self.reused:,} already done.")
        remarks = {
            "Left out by --where": self.left_out,
            "Undated": self.undated,
            "Dates that could not be read": self.unread_dates,
            "Without a picture": self.without_picture,
            "With imported poses": self.with_imported_poses,
            "Failed": len(self.failures),
        }
        return "\n".join([*lines, *(f"{what}: {n:,}." for what, n in remarks.items() if n)])
