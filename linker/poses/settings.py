"""The constants of linking by pose (Jenicek and Chum, Linking Art through Human Poses, 2019)."""

from dataclasses import dataclass
from typing import Literal

Distance = Literal["dist_t", "dist_min"]


@dataclass(frozen=True)
class PoseSettings:
    # The paper's own values.
    clip: float = 0.05  # t of dist_t: the most that an unmatched figure costs
    shortlist: int = 50
    max_distance: float = 0.1  # poses further apart aren't verified
    max_torso_angle: float = 0.4  # radians: a reused figure is never tilted
    min_inliers: int = 7

    # What the paper leaves open.
    inlier_distance: float = 0.33  # in torsos: about a head, which a freehand copy stays within
    min_keypoints: int = 6  # fewer say nothing of a pose
    links_per_picture: int = 10  # a commonplace pose verifies against its whole shortlist


PAPER = PoseSettings()

# Median length of each bone in torsos, over the training poses and their mirror images.
# Those have no small toes, so the small toes play no part in a pose's size.
CANONICAL_BONES = {
    (1, 8): 1.0, (1, 0): 0.39,
    (1, 2): 0.30, (2, 3): 0.58, (3, 4): 0.50,
    (1, 5): 0.30, (5, 6): 0.58, (6, 7): 0.50,
    (8, 9): 0.22, (9, 10): 0.76, (10, 11): 0.77, (11, 22): 0.29, (11, 24): 0.14,
    (8, 12): 0.22, (12, 13): 0.76, (13, 14): 0.77, (14, 19): 0.29, (14, 21): 0.14,
    (0, 15): 0.10, (15, 17): 0.09,
    (0, 16): 0.10, (16, 18): 0.09,
}  # fmt: skip
