"""The compiled verifier. Two keypoints of 25 give only 300 samples, so all are tried.

A fit is (scale, tx, ty). It takes a view of the candidate, plain or mirrored, onto the query, in
whose pixels the errors are measured. Missing keypoints are NaN, which no comparison lets through.
"""

import numpy as np
from numba import njit

from graph.analysis import Array
from ingest.vision.skeleton import MID_HIP, NECK
from linker.poses.distance import both_ways, distances_between
from linker.poses.settings import CANONICAL_BONES
from linker.poses.table import JOINTS

Fit = tuple[float, float, float]
# max_distance, max_torso_angle, inlier_distance, min_inliers, and the flip: 0, 1, or -1 for either
Limits = tuple[float, float, float, int, int]

# The columns of a table of validated pairs.
QUERY, CANDIDATE, FLIP, INLIERS, JOINT_INLIERS = range(5)

_BONES = np.array(list(CANONICAL_BONES))
_LENGTHS = np.array(list(CANONICAL_BONES.values()))
_LANES = 32  # loops over samples run on to a multiple of this, and so are all in vectors
_ROOM = 320  # for 300 samples
_SUMS = {"reassoc", "contract"}  # lets sums be vectorised, and leaves NaN its meaning


@njit(cache=True, nogil=True)
def shortlist_inliers(
    query: Array, points: Array, starts: Array, pictures: Array, limits: Limits
) -> Array:
    """The similarity of one picture to each of a shortlist, where -1 stands for none."""
    wide, reach = query.astype(np.float64), reach_of(query, limits[2])
    totals = np.zeros(len(pictures), np.int64)
    for place, picture in enumerate(pictures):
        if picture >= 0:
            views = both_ways(points[starts[picture] : starts[picture + 1]])
            pairs, fits = _validate(wide, views, reach, limits)
            totals[place] = _best_of(wide, views, reach, pairs, fits)[1]
    return totals


@njit(cache=True, nogil=True)
def verify_poses(query: Array, candidate: Array, limits: Limits) -> tuple[Array, Array, int, Fit]:
    """The validated pairs, their fits, the best pair, and its fit redone on all its inliers."""
    wide, views, reach = query.astype(np.float64), both_ways(candidate), reach_of(query, limits[2])
    pairs, fits = _validate(wide, views, reach, limits)
    best = _best_of(wide, views, reach, pairs, fits)[0]
    if best < 0:
        return pairs, fits, best, (1.0, 0.0, 0.0)
    fit, sums = (fits[best, 0], fits[best, 1], fits[best, 2]), np.zeros(7)
    for pair in pairs:
        r, s = wide[pair[QUERY]], views[pairs[best, FLIP], pair[CANDIDATE]]
        pair[JOINT_INLIERS] = _inliers(r, s, fit, reach[pair[QUERY]])[0]
        _add_inliers(sums, r, s, fit, reach[pair[QUERY]])
    return pairs, fits, best, _least_squares(sums, fit)


@njit(cache=True, nogil=True)
def reach_of(points: Array, inlier_distance: float) -> Array:
    """The squared inlier threshold of each pose, by its size beside the canonical one."""
    reach, ratios = np.zeros(len(points)), np.empty(len(_BONES))
    for pose in range(len(points)):
        for bone, (i, j) in enumerate(_BONES):
            x, y = points[pose, 0, i] - points[pose, 0, j], points[pose, 1, i] - points[pose, 1, j]
            ratios[bone] = np.sqrt(x * x + y * y) / _LENGTHS[bone]
        reach[pose] = (inlier_distance * np.nanmedian(ratios)) ** 2
    return reach


@njit(cache=True, nogil=True)
def _validate(query: Array, views: Array, reach: Array, limits: Limits) -> tuple[Array, Array]:
    max_distance, max_angle, _, min_inliers, only = limits
    distances = distances_between(query, views)
    pairs, fits = np.zeros((distances[0].size, 5), np.int64), np.empty((distances[0].size, 3))
    samples, found = np.zeros((2, 4, _ROOM)), 0
    for pair in range(distances[0].size):
        a, b = divmod(pair, views.shape[1])
        flip = only if only >= 0 else int(distances[1, a, b] < distances[0, a, b])
        if distances[flip, a, b] > max_distance or _tilt(query[a], views[flip, b]) > max_angle:
            continue
        flip, fit = _ransac(query[a], views, b, reach[a], only, samples)
        sums = np.zeros(7)
        _add_inliers(sums, query[a], views[flip, b], fit, reach[a])
        fit = _least_squares(sums, fit)
        inliers = _inliers(query[a], views[flip, b], fit, reach[a])[0]
        if inliers >= min_inliers:
            pairs[found, QUERY], pairs[found, CANDIDATE] = a, b
            pairs[found, FLIP], pairs[found, INLIERS] = flip, inliers
            fits[found, 0], fits[found, 1], fits[found, 2] = fit
            found += 1
    return pairs[:found], fits[:found]


@njit(cache=True, nogil=True)
def _tilt(r: Array, s: Array) -> float:
    """The angle between two torsos; NaN if one is missing."""
    rx, ry = r[0, MID_HIP] - r[0, NECK], r[1, MID_HIP] - r[1, NECK]
    sx, sy = s[0, MID_HIP] - s[0, NECK], s[1, MID_HIP] - s[1, NECK]
    return float(abs(np.arctan2(rx * sy - ry * sx, rx * sx + ry * sy)))


@njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})
def _sample(r: Array, views: Array, b: int, only: int, samples: Array) -> tuple[int, int]:
    """Fit every two keypoints, and file each fit under the flip that leaves them less error.

    Written without branches, which the processor would guess wrong half of the time.
    """
    plain = mirrored = 0
    for i in range(JOINTS):
        if np.isnan(r[0, i]):
            continue
        for j in range(i + 1, JOINTS):
            rx, ry = r[0, j] - r[0, i], r[1, j] - r[1, i]
            gain = before = 0.0
            for flip, place in enumerate((plain, mirrored)):
                sx = views[flip, b, 0, j] - views[flip, b, 0, i]
                sy = views[flip, b, 1, j] - views[flip, b, 1, i]
                dot = rx * sx + ry * sy
                scale = dot / (sx * sx + sy * sy)
                samples[flip, 0, place] = scale
                samples[flip, 1, place] = r[0, i] + rx / 2 - scale * (views[flip, b, 0, i] + sx / 2)
                samples[flip, 2, place] = r[1, i] + ry / 2 - scale * (views[flip, b, 1, i] + sy / 2)
                # The error left on the two points is (rx² + ry² - gain) / 2.
                before, gain = gain, scale * dot if (dot > 0) & (only != 1 - flip) else 0.0
            mirrored += gain > before
            plain += (before >= gain) & (before > 0)
    return plain, mirrored


@njit(cache=True, nogil=True, fastmath={"contract"})
def _ransac(
    r: Array, views: Array, b: int, reach: float, only: int, samples: Array
) -> tuple[int, Fit]:
    """The sample with the most inliers, and among those the least error.

    samples: (flip, scale | tx | ty | merit, samples), room to work in.
    """
    sizes = _sample(r, views, b, only, samples)
    best, most = (0, (np.nan, 0.0, 0.0)), 0.0
    # An inlier is worth 1, less a share of its error too small to outweigh another inlier.
    weight = 1 / (reach * (JOINTS + 1) + 1e-30)
    for flip in range(2):
        size = sizes[flip] + -sizes[flip] % _LANES
        for k in range(size):
            samples[flip, 3, k] = 0
        for joint in range(JOINTS):
            rx, ry = r[0, joint], r[1, joint]
            sx, sy = views[flip, b, 0, joint], views[flip, b, 1, joint]
            if np.isnan(rx + sx):
                continue
            for k in range(size):
                x = samples[flip, 0, k] * sx + samples[flip, 1, k] - rx
                y = samples[flip, 0, k] * sy + samples[flip, 2, k] - ry
                error = x * x + y * y
                samples[flip, 3, k] += 1 - weight * error if error < reach else 0.0
        for k in range(sizes[flip]):
            if samples[flip, 3, k] > most:
                best = flip, (samples[flip, 0, k], samples[flip, 1, k], samples[flip, 2, k])
                most = samples[flip, 3, k]
    return best


@njit(cache=True, nogil=True)
def _best_of(
    query: Array, views: Array, reach: Array, pairs: Array, fits: Array
) -> tuple[int, int]:
    """The pair whose fit has the most inliers over all validated pairs, and that total."""
    best, most, least = -1, 0, np.inf
    for tried in range(len(pairs)):
        fit, flip = (fits[tried, 0], fits[tried, 1], fits[tried, 2]), pairs[tried, FLIP]
        total, errors = 0, 0.0
        for pair in range(len(pairs)):
            a, b = pairs[pair, QUERY], pairs[pair, CANDIDATE]
            inliers, error = _inliers(query[a], views[flip, b], fit, reach[a])
            total, errors = total + inliers, errors + error
        if total > most or (total == most and errors < least):
            best, most, least = tried, total, errors
    return best, most


@njit(cache=True, nogil=True, inline="always")
def _error(r: Array, s: Array, fit: Fit, joint: int) -> float:
    x = fit[0] * s[0, joint] + fit[1] - r[0, joint]
    y = fit[0] * s[1, joint] + fit[2] - r[1, joint]
    return x * x + y * y  # type: ignore[no-any-return]


@njit(cache=True, nogil=True, fastmath=_SUMS)
def _inliers(r: Array, s: Array, fit: Fit, reach: float) -> tuple[int, float]:
    count, errors = 0, 0.0
    for joint in range(JOINTS):
        error = _error(r, s, fit, joint)
        count += 1 if error < reach else 0
        errors += error if error < reach else 0.0
    return count, errors


@njit(cache=True, nogil=True)
def _add_inliers(sums: Array, r: Array, s: Array, fit: Fit, reach: float) -> None:
    """Add the inliers to the sums that least squares needs."""
    for joint in range(JOINTS):
        if _error(r, s, fit, joint) < reach:
            rx, ry, sx, sy = r[0, joint], r[1, joint], s[0, joint], s[1, joint]
            for place, term in enumerate((1.0, rx, ry, sx, sy, rx * sx + ry * sy, sx**2 + sy**2)):
                sums[place] += term


@njit(cache=True, nogil=True, error_model="numpy")
def _least_squares(sums: Array, fallback: Fit) -> Fit:
    count, rx, ry, sx, sy, dot, square = sums
    spread = square - (sx * sx + sy * sy) / count
    scale = (dot - (rx * sx + ry * sy) / count) / spread
    if not (spread > 1e-6 and scale > 0):
        return fallback
    return scale, (rx - scale * sx) / count, (ry - scale * sy) / count
