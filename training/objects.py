"""Train the head that finds crowns and swords and, beside it, the held-out heads that score it."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from graph.analysis import Array
from ingest.vision.backbone import Backbone, best_device, fit
from ingest.vision.boxes import BoxHead
from ingest.vision.object_features import Components
from ingest.vision.object_head import object_head
from training import object_sets
from training.loop import Batch, options, save, stacked, train
from training.object_loss import object_loss
from training.object_report import Scorer, as_pages
from training.object_sets import Scene
from training.object_views import close_view, whole_view

SHAPES = ((448, 336), (336, 448), (392, 392))
LEFT_OUT = ("getty", "paris")  # the faintest manuscript, and the only painted one
# What each head may learn from. They share the backbone's passes, and nothing else.
HEADS: dict[str, Callable[[Scene], bool]] = {
    "objects": lambda scene: True,
    "unseen": lambda scene: not scene.held_out,
    "getty": lambda scene: scene.source != "getty",
    "paris": lambda scene: scene.source != "paris",
}


class Stage(NamedTuple):
    steps: float  # as a share of all
    rate: float
    shares: dict[
        str, tuple[float, float]
    ]  # of the views: each set's pictures without, with objects


# The icons' crowns are few, and unlike the others: they get more room once the rest is learned.
STAGES = (
    Stage(2 / 3, 1e-3, {"fiore": (0.09, 0.38), "icons": (0.04, 0.08), "figures": (0.28, 0.13)}),
    Stage(1 / 3, 7e-4, {"fiore": (0.05, 0.28), "icons": (0.05, 0.25), "figures": (0.25, 0.12)}),
)


def chances(scenes: Sequence[Scene], stage: Stage) -> Array:
    sets = [s.source if s.source in stage.shares else "fiore" for s in scenes]
    kinds = list(zip(sets, [len(s.crowns) + len(s.swords) > 0 for s in scenes], strict=True))
    weights = np.array(
        [stage.shares[name][full] / kinds.count((name, full)) for name, full in kinds]
    )
    weights /= weights.sum()
    return weights


def learn(
    backbone: Backbone,
    heads: dict[str, BoxHead],
    scenes: Sequence[Scene],
    stage: Stage,
    given: Namespace,
) -> None:
    often = chances(scenes, stage)

    def make(rng: Generator) -> dict[str, Array]:
        rng = rng.spawn(2)[1] if STAGES.index(stage) else rng  # not the first stage's views again
        close, shape = rng.random() < 0.3, SHAPES[rng.integers(len(SHAPES))]
        count = given.batch * (4 if close else 1)
        chosen = [scenes[index] for index in rng.choice(len(scenes), count, p=often)]
        views = [close_view(s, rng) if close else whole_view(s, shape, rng) for s in chosen]
        allowed = np.array([[may(scene) for scene in chosen] for may in HEADS.values()])
        return {**stacked(views), "allowed": allowed}

    def losses(batch: Batch) -> dict[str, Tensor]:
        patches = backbone(batch["pixels"]).patches
        return {
            name: object_loss(head(patches), batch, allowed)
            for (name, head), allowed in zip(heads.items(), batch["allowed"], strict=True)
        }

    steps = round(given.steps * stage.steps)
    train(nn.ModuleDict(heads), make, losses, steps, given.workers, stage.rate)


def main() -> None:
    given = options(__doc__, steps=3600, batch=40).parse_args()
    fiore = object_sets.fiore(given.data, given.most)
    figures = object_sets.figures(given.data, "train", given.most)
    scenes = fiore + figures + object_sets.icons(given.data, "train", given.most)
    torch.manual_seed(0)
    scorer = Scorer(Backbone().to(best_device()))

    tokens = [scorer.look(fit(scene.pixels)).flatten(0, 2)[::3] for scene in figures[::6]]
    save(Components.of(torch.cat(tokens)).state_dict(), given.out / "object_features.safetensors")
    heads = {name: object_head().to(scorer.device) for name in HEADS}
    for stage in STAGES:
        learn(scorer.backbone, heads, scenes, stage, given)
    save(heads["objects"].state_dict(), given.out / "objects.safetensors")

    unseen = [scene for scene in fiore if scene.held_out]
    scorer.report("unseen scenes", heads["unseen"], unseen)
    scorer.report("unseen scenes as pages", heads["unseen"], as_pages(unseen))
    for name in LEFT_OUT:
        scorer.report(f"{name} left out", heads[name], [s for s in fiore if s.source == name])
    scorer.report("icons", heads["objects"], object_sets.icons(given.data, "test", given.most))


if __name__ == "__main__":
    main()
