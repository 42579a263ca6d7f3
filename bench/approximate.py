"""The approximate index beside exact matching, on the codes of the large library."""

import time

import numpy as np

from bench.large import linked
from bench.setup import Rows, Setup
from graph.progress import silent
from linker.appearance.approximate import approximate_neighbours
from linker.appearance.neighbours import Gallery, neighbours
from linker.fused.index import read_index
from linker.fused.settings import QUICK
from linker.matches import Corpus

QUERIES = 3000
CLOSE = 0.4  # codes of unrelated pictures are seldom as alike


def measure(setup: Setup) -> Rows:
    with linked(setup) as library:
        keys, memo = sorted(library.analyses.keys()), library.cache("memo/fused")
        file = next(memo.glob("*/index.npz"), memo / "index.npz")
        index = read_index(Corpus(keys, keys, library.analyses.get, memo), file, silent)
    everyone = np.arange(len(keys))
    for name, top in (("scenes", QUICK.by_scene), ("figures", QUICK.by_figure)):
        queries, gallery = (
            Gallery(getattr(index, name), p) for p in (everyone[:QUERIES], everyone)
        )
        lists = []
        for way, find in (("exact", neighbours), ("approximate", approximate_neighbours)):
            start = time.perf_counter()
            lists.append(find(queries, gallery, top))
            yield (
                f"{name}, {way}, {len(queries.pictures):,} queries",
                time.perf_counter() - start,
                "s",
            )
        exact, near = lists
        found = (exact.pictures[..., None] == near.pictures[:, None]).any(2)
        yield "  exact neighbours that it found", 100 * found[exact.pictures >= 0].mean(), "%"
        yield (
            f"  of those more alike than {CLOSE}",
            100 * found[-exact.distances > CLOSE].mean(),
            "%",
        )
