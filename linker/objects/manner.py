"""Descriptors of how an object is drawn, for attribution: with its ink and paper, or without."""

from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from graph.analysis import Array
from graph.artworks import Row
from linker.objects.crops import Placed, upright_crop
from linker.objects.descriptors import Descriptors, placed_objects
from linker.objects.shape import shape_of
from linker.objects.workshops import Kernel, gaussian_kernel

SIDE = 112  # eight patches
SHAPE_WEIGHT = 0.5  # beside the backbone's tokens, which also see the stroke
CODEBOOK_OBJECTS = 100


def describe_manner(
    rows: Sequence[Row], known: Array, descriptors: Descriptors, classic: bool, shape_only: bool
) -> tuple[Array, Kernel]:
    """Descriptors of `rows` and the kernel that suits them. `known` indexes the labelled rows."""
    if classic:
        return _classic(rows, known, descriptors, shape_only)
    tokens = descriptors.of(rows, bare_stroke_of if shape_only else stroke_of)
    parts = (tokens, descriptors.of(rows, shape_of))
    first, second = (_unit(part - part[known].mean(0)) for part in parts)
    return _unit(np.hstack([first, SHAPE_WEIGHT * second])), gaussian_kernel


def stroke_of(placed: Placed) -> Array:
    return _tokens(upright_crop(placed, (SIDE, SIDE)))


def bare_stroke_of(placed: Placed) -> Array:
    return _tokens(bare(upright_crop(placed, (SIDE, SIDE))))


def bare(crop: Array) -> Array:
    """Black on white: no colour is left, nor the paper's tone, nor its grain."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), (0, 0), 1)
    inked = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1]
    return cv2.cvtColor(inked, cv2.COLOR_GRAY2RGB)


def _tokens(crop: Array) -> Array:
    from linker.objects.tokens import tokens_of  # remembered descriptors need no model

    mean: Array = tokens_of([crop])[0, 1:-1, 1:-1].astype(np.float32).mean((0, 1))
    return mean


def _classic(
    rows: Sequence[Row], known: Array, descriptors: Descriptors, shape_only: bool
) -> tuple[Array, Kernel]:
    from linker.objects.classic import descriptor

    if shape_only:
        size = (descriptor.WINDOW[0] * descriptor.CELL, descriptor.WINDOW[1] * descriptor.CELL)
        edges = descriptors.fresh(
            rows, lambda placed: descriptor.edge_cells(bare(upright_crop(placed, size))).ravel()
        )
        return edges * 20 / edges.shape[1], descriptor.intersection_kernel
    sample = [rows[index] for index in np.random.default_rng(0).permutation(known)]
    objects = placed_objects(sample[:CODEBOOK_OBJECTS], descriptors.pictures)
    crops = (upright_crop(placed, (64, 64)) for _, placed in objects)
    table = descriptor.colour_table(descriptor.codebook(crops))
    described = descriptors.fresh(rows, partial(descriptor.describe, table=table))
    return described * descriptor.balance(described.shape[1]), descriptor.intersection_kernel


def _unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return scaled
