"""How far each stage of the cascade looks."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Depth:
    """For each picture, once in its own collection and once in all the others."""

    by_scene: int  # candidates by the picture's code
    by_figure: int  # by its figures' codes
    by_pose: int  # by the paper's dist_t, in the whole library
    verified: int  # of all those, the best at a glance
    verified_figures: int  # and the best by figure: a glance misses one figure in another scene
    least_glance: float = 0.0  # support under which a candidate is dropped all the same
    least_figure: float = 0.0  # and likeness of codes, for those by figure


# A small library can afford to look further, and copies of one book need it: the right page is
# often not among the first ten.
SMALL_LIBRARY = 3000
DEEP = Depth(by_scene=40, by_figure=24, by_pose=10, verified=20, verified_figures=6)
# Its two floors keep nineteen of twenty simulated calibration pairs, and all the real ones.
QUICK = Depth(
    by_scene=12,
    by_figure=5,
    by_pose=4,
    verified=5,
    verified_figures=1,
    least_glance=7,
    least_figure=0.5,
)

# Beyond this many pictures the index saves minutes, and soon hours: see docs/speed.md. It misses
# a sixth of the neighbours, and poses then find no candidates.
MOST_EXACT = 100_000

GLANCED_PATCHES = 96  # the heaviest of the query's
FIGURE_PAIRS = 4  # aligned for a pair of pictures, the likest by their codes


def depth_for(pictures: int) -> Depth:
    return DEEP if pictures <= SMALL_LIBRARY else QUICK
