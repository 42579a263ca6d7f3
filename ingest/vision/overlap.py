"""How much boxes (x0, y0, x1, y1) share."""

import numpy as np

from graph.analysis import Array


def overlaps(first: Array, second: Array) -> Array:
    """Intersection over union of each of (m, 4) boxes with each of (n, 4)."""
    low = np.maximum(first[:, None, :2], second[:, :2])
    high = np.minimum(first[:, None, 2:], second[:, 2:])
    shared = np.clip(high - low, 0, None).prod(-1)
    union = np.maximum(areas(first)[:, None] + areas(second) - shared, 1e-9)
    ratios: Array = shared / union
    return ratios


def areas(boxes: Array) -> Array:
    sizes: Array = (boxes[..., 2:] - boxes[..., :2]).prod(-1)
    return sizes
