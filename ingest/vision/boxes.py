"""A dense detector: every cell of a map proposes a box, and overlapping proposals vote."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from graph.analysis import Array
from ingest.vision.backbone import PATCH
from ingest.vision.neck import Neck


class Proposals(NamedTuple):
    """One for each cell and category, in pixels of the backbone's input."""

    logits: Tensor  # (pictures, categories, cells)
    boxes: Tensor  # (pictures, categories, cells, 4)
    extras: Tensor  # (pictures, categories, cells, extras)
    centres: Tensor  # (cells, 2)


class BoxHead(nn.Module):
    def __init__(self, neck: Neck, categories: int = 1, extras: int = 0, reach: float = 50) -> None:
        """`reach` is the usual distance in pixels from an object's centre to its edge."""
        super().__init__()
        self.neck, self.categories, self.reach = neck, categories, reach
        self.out = nn.Linear(neck.width, categories * (5 + extras))

    def forward(self, patches: Tensor) -> Proposals:
        cells = self.out(self.neck(patches)).float()
        rows, columns = (torch.arange(side, device=cells.device) for side in cells.shape[1:3])
        grid = torch.stack(torch.meshgrid(columns, rows, indexing="xy"), -1).flatten(0, 1)
        centres = (grid + 0.5) * PATCH / self.neck.upsample
        cells = cells.flatten(1, 2).unflatten(-1, (self.categories, -1)).transpose(1, 2)
        edges = cells[..., 1:5].clamp(max=4).exp() * self.reach
        boxes = torch.cat([centres - edges[..., :2], centres + edges[..., 2:]], -1)
        return Proposals(cells[..., 0] - 4, boxes, cells[..., 5:], centres)


def overlaps(first: Array, second: Array) -> Array:
    """Intersection over union of each of (m, 4) boxes with each of (n, 4)."""
    low = np.maximum(first[:, None, :2], second[:, :2])
    high = np.minimum(first[:, None, 2:], second[:, 2:])
    shared = np.clip(high - low, 0, None).prod(-1)
    union: Array = np.maximum(areas(first)[:, None] + areas(second) - shared, 1e-9)
    union = shared / union
    return union


def areas(boxes: Array) -> Array:
    sizes: Array = (boxes[..., 2:] - boxes[..., :2]).prod(-1)
    return sizes


def vote(
    boxes: Array, scores: Array, least: float, overlap: float = 0.5, most: int = 100
) -> tuple[Array, Array]:
    """Suppress all but the best of overlapping boxes, each moved to the mean of its close rivals.

    Returns the boxes, best first, and the index of the proposal behind each.
    """
    order = np.argsort(-scores, kind="stable")[:600]
    order = order[scores[order] >= least / 2]
    boxes, scores = boxes[order], scores[order]
    free = scores >= least
    voted, kept = [], []
    while free.any() and len(kept) < most:
        best = int(free.argmax())
        shared = overlaps(boxes[best : best + 1], boxes)[0]
        weights = scores**2 * (shared > 0.6)
        voted.append(weights @ boxes / weights.sum())
        kept.append(order[best])
        free &= shared <= overlap
        free[best] = False
    return np.array(voted, np.float32).reshape(-1, 4), np.array(kept, np.intp)
