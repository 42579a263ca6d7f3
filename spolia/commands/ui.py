"""Explore the library in the browser."""

from typing import Annotated

import typer

from spolia.explorer import serve
from spolia.terminal import library_of


def command(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="Without it, the first free port from 8501."),
    ] = None,
    address: Annotated[
        str,
        typer.Option(
            help="Where to listen. Beyond this computer the explorer is read-only, "
            "unless $SPOLIA_UI_PASSWORD is set."
        ),
    ] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the explorer in the browser.")] = True,
) -> None:
    serve(library_of(context).path, port, address=address, open_browser=browser)
