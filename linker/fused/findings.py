"""A decided pair as a Match, with the figures that it shares."""

from collections.abc import Callable

import numpy as np

from graph.analysis import Array, Figures
from ingest.vision.overlap import overlaps
from linker.fused.decision import Decisions
from linker.matches import FigureMatch, Kind, Match, Transform
from linker.poses.verify import inlier_joints, one_to_one

IN_PLACE = 0.4  # the overlap of two figures' boxes, when the pictures are laid over each other


def match_of(
    evidence: Array,
    decisions: Decisions,
    figures_of: Callable[[int], Figures],
    row: int,
    a: int,
    b: int,
) -> Match:
    found, is_copy = evidence[row], bool(decisions.is_copy[row])
    parts = {name: round(float(part[row]), 3) for name, part in decisions.parts.items()}
    transform, proved = _transform(found["scene"]), decisions.figure_odds[row] > 0
    if not is_copy and parts["figures"] > max(0.5, parts["patches"], parts["part"]):
        transform = _transform(found["figures"][decisions.figure_odds[row].argmax()])
    kind: Kind | None = None
    figures: tuple[FigureMatch, ...] = ()
    joints = 0
    if decisions.linked[row]:
        kind = "VERIFIED_COPY" if is_copy else "COMPOSITION_TRANSFER"
        both = figures_of(a), figures_of(b)
        figures = _shared(found, proved, transform, *both)
        joints = min(int(np.count_nonzero(side.keypoints[..., 2])) for side in both)
    inliers = sum(figure.inliers for figure in figures)
    return Match(
        a,
        b,
        kind,
        score=round(float(decisions.score[row]), 5),
        confidence=round(float(decisions.confidence[row]), 3),
        transform=transform,
        inliers=inliers,
        inlier_ratio=min(1.0, inliers / max(joints, 1)),
        patch_inliers=int(found["scene"]["inliers"]),
        same_object=bool(decisions.same_object[row]),
        figures=figures,
        parts=parts,
    )


def _shared(
    found: Array, proved: Array, whole: Transform, first: Figures, second: Figures
) -> tuple[FigureMatch, ...]:
    """Figures proved alike, each by its own transform; then those that `whole` brings together."""
    pairs = [
        (*found["figure_numbers"][place].tolist(), _transform(found["figures"][place]))
        for place in np.flatnonzero(proved)
    ]
    corners = whole.apply(first.boxes.reshape(-1, 2, 2))
    laid = overlaps(np.hstack([corners.min(1), corners.max(1)]), second.boxes)
    together = sorted(np.argwhere(laid > IN_PLACE).tolist(), key=lambda pair: -laid[*pair])
    return one_to_one(
        FigureMatch(
            i, j, int(inlier_joints(first.keypoints[i], second.keypoints[j], own).sum()), own
        )
        for i, j, own in [*pairs, *((i, j, whole) for i, j in together)]
    )


def _transform(alignment: Array) -> Transform:
    flipped, *numbers = alignment["transform"].tolist()
    return Transform(bool(flipped), *numbers)
