"""An ingest that finds nothing new, and the start-up of the command."""

import shutil

from bench.setup import Rows, Setup, command_seconds, running

DISTINCT = 4  # identical files are analysed once, which keeps the first ingest short


def measure(setup: Setup) -> Rows:
    originals, folder = setup.sample(DISTINCT, "fiore"), setup.scratch / "pictures"
    for number in range(setup.artworks):
        original = originals[number % len(originals)]
        shelf = folder / str(number // 1000)
        shelf.mkdir(parents=True, exist_ok=True)
        shutil.copy(original, shelf / f"{number}{original.suffix}")
    with running(setup.scratch / "library") as library:
        command_seconds(library, "ingest", folder)
        again = command_seconds(library, "ingest", folder)
        yield f"spolia ingest, {setup.artworks:,} files, nothing new", again, "s"
        yield "spolia --help", command_seconds(library, "--help", repeats=5), "s"
        count = "MATCH (a:Artwork) RETURN count(a)"
        yield "spolia query", command_seconds(library, "query", count, repeats=5), "s"
