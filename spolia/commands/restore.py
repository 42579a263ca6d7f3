"""Fill a library from a backup."""

from pathlib import Path
from typing import Annotated

import typer

from spolia.terminal import library_of, progress_bars, say


def command(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A file that `spolia backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what the library holds, verdicts included.")
    ] = False,
) -> None:
    library = library_of(context)
    with progress_bars() as progress:
        contents = library.restore(file, replace=replace, progress=progress)
    say(f"Restored {contents} to {library.path}.")
