"""Find copies and borrowings, and write links, descent and themes."""

from typing import Annotated

import typer

from spolia.terminal import library_of, progress_bars, say


def command(
    context: typer.Context,
    method: Annotated[str, typer.Option(help="fused, pose or global.")] = "fused",
    cluster: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="A Ray cluster that sees the library at the same path."
        ),
    ] = None,
) -> None:
    with progress_bars() as progress:
        report = library_of(context).link(method, progress, cluster)
    say(
        f"Copies: {report.copies:,}. Transfers: {report.transfers:,}. Themes: {report.themes:,}. "
        f"Links added: {report.added:,}, changed: {report.changed:,}, removed: {report.removed:,}."
    )
