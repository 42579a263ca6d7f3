"""An artwork as its catalogue describes it, parsed and ready to be written."""

from collections.abc import Mapping
from dataclasses import dataclass, field

TECHNIQUES = (
    *("painting", "drawing", "print", "manuscript", "ceramic"),
    *("textile", "sculpture", "photograph", "other"),
)


@dataclass(frozen=True)
class Maker:
    name: str
    role: str | None = None
    qualifier: str | None = None  # "after", "workshop of", "circle of", ...
    authority_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Place:
    name: str
    latitude: float | None = None
    longitude: float | None = None


@dataclass(frozen=True)
class Page:
    """Where an artwork stands in a book."""

    manuscript_id: str
    manuscript: str
    order: int
    folio: str | None = None
    shelfmark: str | None = None


@dataclass(frozen=True)
class View:
    """Of what work a picture is a further photograph."""

    work: str  # its id
    kind: str


@dataclass(frozen=True)
class Record:
    id: str  # collection/its own id
    collection: str
    title: str
    file: str | None = None  # path as in its source, or URL
    date_text: str | None = None
    year_from: int | None = None
    year_to: int | None = None
    medium: str | None = None
    technique: str = "other"  # one of TECHNIQUES
    image_url: str | None = None
    source_url: str | None = None
    rights: str | None = None
    makers: tuple[Maker, ...] = ()
    workshop: str | None = None
    made_in: Place | None = None
    kept_in: Place | None = None
    page: Page | None = None
    other_fields: Mapping[str, str] = field(default_factory=dict)
    view: View | None = None
