"""Take collections or artworks out of the library."""

from typing import Annotated

import typer

from spolia.terminal import library_of, progress_bars, say


def command(
    context: typer.Context,
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="A collection's name or an artwork's id.")
    ],
) -> None:
    """Take collections or artworks out, with their figures, objects, links and working copies.

    Your own files stay, and so do verdicts, which apply again if the artworks come back.
    """
    with progress_bars() as progress:
        removed = library_of(context).remove(*names, progress=progress)
    say(f"Artworks removed: {removed:,}.")
