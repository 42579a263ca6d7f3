"""The crash drill: kill ingest, link and Neo4j at random moments, and fill a disk."""

import argparse
import os
import random
import tempfile
from itertools import cycle, islice
from pathlib import Path

from spolia import Library
from tests.drill.drill import VICTIMS, Drill


def main():
    parser = argparse.ArgumentParser("python -m tests.drill", description=__doc__)
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small-disk", metavar="DIR", help="a file system of 200 MB, to be filled")
    options = parser.parse_args()
    os.environ.pop("NEO4J_URI", None)
    rng = random.Random(options.seed)
    with (
        tempfile.TemporaryDirectory() as scratch,
        tempfile.TemporaryDirectory(dir=options.small_disk) as folder,
        Library(folder) as library,
    ):
        try:
            drill = Drill(library, Path(scratch), more=3)
            if options.small_disk:
                for job, spare in [("ingest", 200_000), ("ingest", 0), ("link", 12_288)]:
                    print(drill.fill_disk(job, spare), flush=True)
            for number, victim in enumerate(islice(cycle(VICTIMS), options.kills), 1):
                print(f"{number}: {drill.kill(victim, rng)}", flush=True)
        finally:
            library.local_server.stop()
    print("Every rerun ended in the graph, verdicts and files of the undisturbed run.")


if __name__ == "__main__":
    main()
