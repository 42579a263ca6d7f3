"""What a linking method is given, and what it answers. Nothing here has a direction in time."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Protocol

import numpy as np

from graph.analysis import Analysis, Array
from graph.progress import Progress
from graph.workers import Workers, threads

Kind = Literal["VERIFIED_COPY", "COMPOSITION_TRANSFER"]


@dataclass(frozen=True)
class Transform:
    """Negate x if flipped, turn clockwise by `angle` degrees, scale, then shift."""

    flipped: bool = False
    scale: float = 1.0
    angle: float = 0.0
    tx: float = 0.0
    ty: float = 0.0

    @classmethod
    def of(cls, matrix: Array) -> "Transform":
        """From a (2, 3) similarity matrix."""
        (a, b, tx), (c, d, ty) = matrix.tolist()
        angle = float(np.degrees(np.arctan2(-b, d)))
        return cls(a * d - b * c < 0, float(np.hypot(b, d)), angle, tx, ty)

    @property
    def matrix(self) -> Array:
        turn = np.radians(self.angle)
        cos, sin = self.scale * np.cos(turn), self.scale * np.sin(turn)
        side = -1 if self.flipped else 1
        return np.array([[side * cos, -sin, self.tx], [side * sin, cos, self.ty]])

    def apply(self, points: Array) -> Array:
        """points: (..., 2)"""
        matrix = self.matrix
        moved: Array = points @ matrix[:, :2].T + matrix[:, 2]
        return moved

    def inverse(self) -> "Transform":
        return Transform.of(np.linalg.inv(np.vstack([self.matrix, [0, 0, 1]]))[:2])


@dataclass(frozen=True)
class FigureMatch:
    """Figure `a` of one picture stands as figure `b` of the other does."""

    a: int
    b: int
    inliers: int
    transform: Transform


@dataclass(frozen=True)
class Match:
    """The evidence for one pair. Transforms take the pixels of `a` to those of `b`."""

    a: int  # index into the corpus; -1 for the query of a search
    b: int
    kind: Kind | None  # None: worth ranking, not worth a link
    score: float  # ranks candidates: greater is more alike
    confidence: float
    transform: Transform
    inliers: int = 0
    inlier_ratio: float = 0.0
    patch_inliers: int = 0
    same_object: bool = False
    figures: tuple[FigureMatch, ...] = ()
    parts: Mapping[str, float] = field(default_factory=dict)  # what the score is made of, by name

    def reversed(self) -> "Match":
        """The same evidence, from `b` to `a`."""
        figures = tuple(
            FigureMatch(f.b, f.a, f.inliers, f.transform.inverse()) for f in self.figures
        )
        return replace(
            self, a=self.b, b=self.a, transform=self.transform.inverse(), figures=figures
        )


@dataclass(frozen=True)
class Corpus:
    """The distinct pictures of a library."""

    keys: Sequence[str]  # a key changes whenever its analysis does
    collections: Sequence[str]
    load: Callable[[str], Analysis]  # by key; features are read when first asked for
    memo: Path  # a folder where methods keep finished work; it may be emptied at any time
    # For work on pairs.
    workers: Callable[[], AbstractContextManager[Workers]] = threads


class Method(Protocol):
    """A way of linking, made for one corpus and kept while that is unchanged."""

    def link(self, progress: Progress) -> list[Match]:
        """Every link of the corpus, a pair at most once. Work in the memo isn't done again."""

    def collate(
        self, queries: Sequence[int], candidates: Sequence[int], top: int, progress: Progress
    ) -> list[list[Match]]:
        """For each query its best candidates, best first."""

    def search(self, query: Analysis, top: int, figure: int | None = None) -> list[Match]:
        """The pictures most like a query, or like one of its figures, best first."""
