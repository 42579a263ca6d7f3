"""Shortlists kept between runs, so that only what has changed is matched."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graph.files import write_whole
from linker.matches import Progress
from linker.poses.settings import PAPER, Distance
from linker.poses.shortlist import Shortlists, shortlists
from linker.poses.table import Poses


def remembered_shortlists(
    poses: Poses,
    keys: Sequence[str],
    file: Path,
    top: int = PAPER.shortlist,
    distance: Distance = "dist_t",
    progress: Progress | None = None,
) -> Shortlists:
    """What `shortlists(poses)` gives. Use one file for each `top` and `distance`."""
    old_keys, old = _read(file, top)
    if old_keys == list(keys):
        return old
    number = {key: index for index, key in enumerate(keys)}
    now = np.array([number.get(key, -1) for key in old_keys], np.int64)
    renumbered = old.renumbered(now)
    # A list that lost a picture doesn't know what comes next, and is made anew.
    intact = (now >= 0) & ((renumbered.pictures >= 0) == (old.pictures >= 0)).all(1)
    kept = now[intact]
    if len(kept) <= len(keys) / 2:
        lists = shortlists(poses, None, top, distance, progress)
    else:
        lists = Shortlists.empty(len(keys), top)
        added = np.setdiff1d(np.arange(len(keys)), now)
        news = shortlists(poses.take(kept), poses.take(added), top, distance, progress)
        known = Shortlists(renumbered.pictures[intact], old.distances[intact])
        merged = Shortlists.merged([known, news.renumbered(added)])
        lists.pictures[kept], lists.distances[kept] = merged.pictures, merged.distances

        rest = np.setdiff1d(np.arange(len(keys)), kept)
        anew = shortlists(poses.take(rest), poses, top + 1, distance, progress).without(rest)
        lists.pictures[rest], lists.distances[rest] = anew.pictures, anew.distances
    data = io.BytesIO()
    np.savez(data, keys=np.array(keys, "S"), pictures=lists.pictures, distances=lists.distances)
    write_whole(file, data.getvalue())
    return lists


def _read(file: Path, top: int) -> tuple[list[str], Shortlists]:
    if not file.exists():
        return [], Shortlists.empty(0, top)
    with np.load(file) as stored:
        keys = stored["keys"].astype(str).tolist()
        return keys, Shortlists(stored["pictures"], stored["distances"])
