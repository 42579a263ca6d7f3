"""What descent and themes need to know of an artwork."""

from dataclasses import dataclass
from math import inf


@dataclass(frozen=True)
class Work:
    id: str
    title: str | None = None
    year_from: int | None = None
    year_to: int | None = None
    technique: str | None = None
    place: str | None = None  # where it was made, else where it is kept
    width: int | None = None
    height: int | None = None
    analysis: str | None = None
    is_view: bool = False  # of another work, by an edge that no verdict made

    @property
    def earliest(self) -> float:
        return -inf if self.year_from is None else self.year_from

    @property
    def latest(self) -> float:
        return inf if self.year_to is None else self.year_to

    @property
    def year(self) -> float:
        """The middle of its years. An undated work comes after all others."""
        years = [year for year in (self.year_from, self.year_to) if year is not None]
        return sum(years) / len(years) if years else inf

    def surely_after(self, other: "Work") -> bool:
        return self.earliest > other.latest
