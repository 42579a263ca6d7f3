"""The patch tokens that are kept of each picture, so that a new category can be swept for."""

import numpy as np
import torch
from torch import Tensor, nn

from graph.analysis import Array
from ingest.vision.backbone import CHANNELS

NAME = "object_patches"
COMPONENTS = 72  # at four bits each, 37 KB for the 32 by 32 patches of a square picture
STEP = 0.335  # in standard deviations: the best even step for 16 levels of a normal variable


class Components(nn.Module):
    """The tokens' leading principal components, each of unit variance."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Linear(CHANNELS, COMPONENTS)

    @classmethod
    def of(cls, tokens: Tensor) -> "Components":
        """tokens: (tokens, CHANNELS)"""
        variances, axes = torch.linalg.eigh(tokens.float().T.cov())
        axes = (axes / variances.clamp(min=1e-9).sqrt()).flip(1)[:, :COMPONENTS].T
        components = cls()
        components.project.load_state_dict({"weight": axes, "bias": -axes @ tokens.float().mean(0)})
        return components

    def forward(self, patches: Tensor) -> Tensor:
        projected: Tensor = self.project(patches).float()
        return projected


def packed(components: Array) -> Array:
    """(..., COMPONENTS) as half so many bytes."""
    levels = np.clip(np.floor(components / STEP) + 8, 0, 15).astype(np.uint8)
    both: Array = levels[..., : COMPONENTS // 2] << 4 | levels[..., COMPONENTS // 2 :]
    return both


def unpacked(stored: Array) -> Array:
    levels = np.concatenate([stored >> 4, stored & 15], -1)
    components: Array = (levels.astype(np.float32) - 7.5) * np.float32(STEP)
    return components
