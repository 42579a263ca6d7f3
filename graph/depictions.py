"""Writing what was found in pictures to the graph: Figure and Object nodes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from graph.analysis import Analysis, Array
from graph.artworks import Row, batches
from graph.database import Database


@dataclass(frozen=True)
class Depiction:
    """An artwork's picture and its analysis, both already in the library's stores."""

    artwork: str
    sha256: str
    key: str
    analysis: Analysis
    imported_poses: bool = False
    address: str | None = None  # of a download, as the catalogue gives it
    image_url: str | None = None  # where that address led


def write_depictions(database: Database, depictions: Iterable[Depiction]) -> None:
    """Replace what an earlier analysis wrote. People's objects and verdicts stay."""
    for batch in batches(depictions, 1000):
        with database.transaction() as transaction:
            stale = transaction.write("artworks/set-pictures", rows=[_picture(d) for d in batch])
            ids = {row["id"] for row in stale}
            new = [depiction for depiction in batch if depiction.artwork in ids]
            transaction.write("artworks/delete-detected", ids=sorted(ids))
            transaction.write_rows("artworks/write-figures", [f for d in new for f in _figures(d)])
            transaction.write_rows("artworks/write-objects", [o for d in new for o in _objects(d)])


def figure_id(artwork: str, index: int) -> str:
    return f"{artwork}#f{index}"


def _picture(depiction: Depiction) -> Row:
    analysis = depiction.analysis
    properties = {
        "sha256": depiction.sha256,
        "analysis": depiction.key,
        "width": int(analysis.width),
        "height": int(analysis.height),
        "text_only": bool(analysis.text_only),
        "imported_poses": depiction.imported_poses or None,
        "picture_address": depiction.address,
    }
    return {"id": depiction.artwork, "image_url": depiction.image_url, "properties": properties}


def _figures(depiction: Depiction) -> Iterator[Row]:
    figures = depiction.analysis.figures
    columns = (_rounded(figures.boxes), _rounded(figures.scores), _rounded(figures.keypoints))
    for index, (box, score, keypoints) in enumerate(zip(*columns, strict=True)):
        figure = {
            "id": figure_id(depiction.artwork, index),
            "index": index,
            "box": box,
            "score": score,
            "keypoints": [value for keypoint in keypoints for value in keypoint],
        }
        yield {"artwork": depiction.artwork, "figure": figure}


def _objects(depiction: Depiction) -> Iterator[Row]:
    for index, found in enumerate(depiction.analysis.objects):
        thing = {
            "id": f"{depiction.artwork}#o{index}",
            "category": found.category,
            "box": [float(side) for side in found.box],
            "angle": None if found.angle is None else float(found.angle),
            "score": float(found.score),
            "origin": "detector",
        }
        bearer = None if found.bearer is None else figure_id(depiction.artwork, found.bearer)
        yield {"artwork": depiction.artwork, "object": thing, "bearer": bearer}


def _rounded(values: Array) -> Any:
    """As lists, without the noise that float32 shows when it is widened."""
    return values.astype(float).round(4).tolist()
