"""Teaching a detector from a library's verdicts, and sweeping the library with it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Literal

import numpy as np

from graph.analyses import AnalysisStore
from graph.analysis import Array
from graph.pictures import PictureStore
from graph.progress import Progress
from graph.rows import Row
from linker.objects.categories import Category, Find
from linker.objects.crops import Placed
from linker.objects.examples import Detector, Lesson
from linker.objects.standing import OWN_THRESHOLDS

if TYPE_CHECKING:
    from linker.objects.classic.detector import ClassicDetector
    from linker.objects.taught.detector import TaughtDetector

MOST_EXAMPLES = {"taught": 60, "classic": 200}
MOST_REJECTED = 60
BACKGROUND_PICTURES, BACKGROUND_ANALYSES = 24, 100
BARREN = 300  # after so many pictures in a row without a find, less promising ones are passed over
FAINTEST = 0.1  # weaker finds aren't kept, so no threshold can be lower


class Sweeper:
    """`works`: rows of `objects/pictures`, by artwork id."""

    def __init__(
        self, works: Mapping[str, Row], pictures: PictureStore, analyses: AnalysisStore
    ) -> None:
        self.works = {id: work for id, work in works.items() if pictures.has(work["sha256"])}
        self.pictures, self.analyses = pictures, analyses

    def learn(
        self,
        name: str,
        method: Literal["taught", "classic"],
        right: Sequence[Row],
        wrong: Sequence[Row],
        progress: Progress,
    ) -> Category:
        """Each example has an `artwork`, a `box` and an `angle`."""
        read, rng = cache(self.pictures.pixels), np.random.default_rng(0)

        def placed(examples: Sequence[Row], most: int) -> list[Placed]:
            """Whole pictures at a time, so that no example is mistaken for background."""
            ids = sorted({example["artwork"] for example in examples} & self.works.keys())
            chosen: list[Placed] = []
            for work in (self.works[ids[index]] for index in rng.permutation(len(ids))):
                if len(chosen) < most:
                    pixels = read(work["sha256"])
                    chosen += [
                        Placed(pixels, np.array(e["box"]) / _scale(work, pixels), name, e["angle"])
                        for e in examples
                        if e["artwork"] == work["id"]
                    ]
            return chosen

        pictured = [work for work in self.works.values() if not work["text_only"]]
        pictured = pictured or list(self.works.values())
        sample = [pictured[i] for i in rng.permutation(len(pictured))[:BACKGROUND_ANALYSES]]
        others = [read(work["sha256"]) for work in sample[:BACKGROUND_PICTURES]]
        lesson = Lesson(placed(right, MOST_EXAMPLES[method]), placed(wrong, MOST_REJECTED), others)
        analyses = [self.analyses.get(work["key"]) for work in sample]
        return Category(name, method, None, vars(_kind(method).learn(lesson, analyses, progress)))

    def sweep(self, category: Category, progress: Progress) -> Category:
        """The category with the finds of the pictures that it had not searched."""
        works = {work["key"]: work for work in self.works.values()}
        finds = {key: found for key, found in category.finds.items() if key in works}
        if category.method == "shipped" or len(finds) == len(works):
            return replace(category, finds=finds)
        detector: Detector = _kind(category.method)(**category.detector)
        promises = {}
        for done, key in enumerate(new := sorted(works.keys() - finds.keys()), 1):
            promises[key] = detector.promise(self.analyses.get(key))
            progress(f"Proposing: {category.name}", done, len(new))
        barren = 0
        for done, key in enumerate(sorted(new, key=lambda key: -promises[key]), 1):
            given_up = barren >= BARREN and promises[key] < 1
            finds[key] = [] if given_up else self._finds(detector, works[key])
            sure = any(score >= OWN_THRESHOLDS[category.method] for _, score, _ in finds[key])
            barren = 0 if sure else barren + 1
            progress(f"Searching: {category.name}", done, len(new))
        return replace(category, finds=finds)

    def _finds(self, detector: Detector, work: Row) -> list[Find]:
        read = cache(partial(self.pictures.pixels, work["sha256"]))
        finds: list[Find] = []
        for box, score, angle in detector.find(self.analyses.get(work["key"]), read):
            box = np.clip(box * _scale(work, read()), 0, (work["width"], work["height"]) * 2)
            if score >= FAINTEST and (box[2:] - box[:2]).min() >= 1:
                finds.append((box.astype(float).round(1).tolist(), round(float(score), 4), angle))
        return finds


def _scale(work: Row, pixels: Array) -> float:
    return float(work["width"] / pixels.shape[1])


def _kind(method: str) -> "type[TaughtDetector] | type[ClassicDetector]":
    """Imported late: each takes seconds to load, and most ingests need neither."""
    if method == "classic":
        from linker.objects.classic.detector import ClassicDetector

        return ClassicDetector
    from linker.objects.taught.detector import TaughtDetector

    return TaughtDetector
