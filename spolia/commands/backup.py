"""Write the whole library into one zip file."""

from pathlib import Path
from typing import Annotated

import typer

from spolia.terminal import library_of, progress_bars, say


def command(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The zip file to write.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file.")] = False,
) -> None:
    with progress_bars() as progress:
        contents = library_of(context).backup(file, overwrite=overwrite, progress=progress)
    say(f"Backed up {contents} to {file}.")
