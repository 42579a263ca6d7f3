"""The 25 joints of OpenPose's BODY_25."""

NAMES = (
    "nose", "neck", "r_shoulder", "r_elbow", "r_wrist", "l_shoulder", "l_elbow", "l_wrist",
    "mid_hip", "r_hip", "r_knee", "r_ankle", "l_hip", "l_knee", "l_ankle",
    "r_eye", "l_eye", "r_ear", "l_ear",
    "l_big_toe", "l_small_toe", "l_heel", "r_big_toe", "r_small_toe", "r_heel",
)  # fmt: skip

NOSE, NECK, MID_HIP = (NAMES.index(name) for name in ("nose", "neck", "mid_hip"))

BONES = (
    (1, 8), (1, 2), (1, 5), (2, 3), (3, 4), (5, 6), (6, 7),
    (8, 9), (9, 10), (10, 11), (8, 12), (12, 13), (13, 14),
    (1, 0), (0, 15), (15, 17), (0, 16), (16, 18),
    (14, 19), (19, 20), (14, 21), (11, 22), (22, 23), (11, 24),
)  # fmt: skip

_OTHER_SIDE = {"l_": "r_", "r_": "l_"}
# For each joint, the one that takes its place in a mirror.
MIRROR = tuple(NAMES.index(_OTHER_SIDE.get(name[:2], name[:2]) + name[2:]) for name in NAMES)
