"""Turn a real analysis into that of a picture that doesn't exist.

One scramble keeps a picture and its copies about as alike as they were, mirrored or not. Two
scrambles of one picture are only faintly alike.
"""

from dataclasses import replace

import numpy as np

from graph.analysis import Analysis, Array, Figures
from ingest.vision import features as stored
from ingest.vision.skeleton import BONES, MIRROR

NEGATED = 0.3  # of a descriptor's numbers: two scrambles of it keep a cosine of about 0.16
BEND = 0.35  # radians, at each joint


class Scramble:
    def __init__(self, rng: np.random.Generator) -> None:
        self.chances = rng.random(1024)
        self.bends = np.exp(1j * rng.normal(0, BEND, len(MIRROR)))
        # A mirror swaps rows r and 3 - r of SIFT's 4 × 4 cells, so those move together.
        pairs = rng.permuted(rng.permutation([(c, c + 12 - c // 4 * 8) for c in range(8)]), axis=1)
        self.cells = np.concatenate([pairs[:, 0], pairs[4:, 1], pairs[:4, 1]])

    def analysis(self, real: Analysis, mirrored: bool, mean_summary: Array) -> Analysis:
        features = dict(real.features)
        for name in (stored.PATCHES, stored.FIGURE_PATCHES):
            # With all its bits turned, a four-bit level stands for its negative.
            high, low = (self.chances[: 2 * features[name].shape[-1]] < NEGATED).reshape(2, -1)
            features[name] = features[name] ^ (0xF0 * high + 0x0F * low).astype(np.uint8)
        summary, codes = features[stored.SUMMARY], features[stored.CORNER_CODES]
        negated = self.chances[-len(summary) :] < NEGATED
        features[stored.SUMMARY] = np.where(negated, 2 * mean_summary - summary, summary).astype(
            summary.dtype
        )
        features[stored.CORNER_CODES] = codes.reshape(-1, 16, 4)[:, self.cells].reshape(codes.shape)
        figures = replace(real.figures, keypoints=self.poses(real.figures.keypoints, mirrored))
        return replace(real, figures=figures, features=features)

    def poses(self, keypoints: Array, mirrored: bool) -> Array:
        """Bend every bone."""
        bends = self.bends[list(MIRROR)].conj() if mirrored else self.bends
        old, seen = keypoints[..., 0] + 1j * keypoints[..., 1], keypoints[..., 2] > 0
        new = old.copy()
        for root, tip in BONES:
            bent = new[:, root] + (old[:, tip] - old[:, root]) * bends[tip]
            new[:, tip] = np.where(seen[:, root] & seen[:, tip], bent, old[:, tip])
        return np.stack([new.real, new.imag, keypoints[..., 2]], -1).astype(np.float32)


def recombined(own: Analysis, donors: list[Analysis], rng: np.random.Generator) -> Analysis:
    """With a figure of some other picture in each of its boxes."""
    keypoints, features = own.figures.keypoints.copy(), dict(own.features)
    described = (stored.FIGURE_PATCHES, stored.FIGURE_WEIGHTS)
    features |= {name: features[name].copy() for name in described}
    for number, box in enumerate(own.figures.boxes if donors else ()):
        donor = donors[rng.integers(len(donors))]
        chosen = rng.integers(len(donor.features[stored.FIGURE_PATCHES]))
        pose, origin = donor.figures.keypoints[chosen], donor.figures.boxes[chosen]
        scale = (box[3] - box[1]) / (origin[3] - origin[1])
        keypoints[number, :, :2] = ((pose[:, :2] - origin[:2]) * scale + box[:2]) * (
            pose[:, 2:] > 0
        )
        keypoints[number, :, 2] = pose[:, 2]
        for name in described:
            features[name][number : number + 1] = donor.features[name][chosen]
    figures = Figures(own.figures.boxes, own.figures.scores, keypoints)
    return replace(own, figures=figures, features=features)
