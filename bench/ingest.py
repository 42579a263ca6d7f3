"""`spolia ingest` on the Fiore scenes, beside the usual stack on a sample of the same."""

import shutil

from bench.baseline import usual_stack
from bench.setup import Rows, Setup, command_seconds, running, seconds

BASELINE_PICTURES = 24


def measure(setup: Setup) -> Rows:
    files = setup.sample(setup.pictures, "fiore")
    folder = setup.scratch / "pictures"
    folder.mkdir(parents=True)
    for number, file in enumerate(files):
        shutil.copy(file, folder / f"{number}{file.suffix}")
    with running(setup.scratch / "library") as library:
        ours = command_seconds(library, "ingest", folder) / len(files)
    yield f"spolia ingest, {len(files):,} pictures, start-up included", ours, "s a picture"

    analyse = usual_stack()
    sample = setup.sample(min(len(files), BASELINE_PICTURES), "fiore")
    analyse(sample[0])
    people: list[int] = []
    theirs = seconds(lambda: people.extend(map(analyse, sample))) / len(sample)
    yield f"DETR-R50 and DINOv2-small, {len(sample)} pictures, warm", theirs, "s a picture"
    yield "people that DETR found", sum(people) / len(sample), "a picture"
    yield "ratio", theirs / ours, "times as fast"
