"""The backbone's tokens of small crops."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch

from graph.analysis import Array
from ingest.vision.analyser import Analyser

BATCH = 24


@cache
def analyser() -> Analyser:
    return Analyser()


@torch.inference_mode()
def tokens_of(crops: Sequence[Array], stored: bool = False) -> Array:
    """(crops, rows, columns, channels); if `stored`, the components that an analysis keeps."""
    models, batches = analyser(), []
    for start in range(0, len(crops), BATCH):
        pixels = torch.from_numpy(np.stack(crops[start : start + BATCH])).to(models.device)
        patches = models.backbone(pixels).patches
        batches.append(
            (models.object_finder.components(patches) if stored else patches).half().cpu()
        )
    return torch.cat(batches).numpy()
