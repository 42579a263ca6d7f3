"""Record verdicts on links and photographs, and name themes."""

from typing import Annotated

import typer

from spolia.terminal import Format, FormatOption, library_of, print_rows

app = typer.Typer()

Id = Annotated[str, typer.Argument(help="An artwork's id.")]
Kind = Annotated[str, typer.Argument(help="copy or transfer.")]
Who = Annotated[str | None, typer.Option(help="Whose verdict it is. By default, your login name.")]
Note = Annotated[str | None, typer.Option(help="The reason.")]
Reference = Annotated[str | None, typer.Option(help="Where it is published.")]


@app.command()
def confirm(
    context: typer.Context,
    a: Id,
    b: Id,
    who: Who = None,
    note: Note = None,
    reference: Reference = None,
) -> None:
    """The link is right: keep it, whatever later runs find."""
    print(library_of(context).confirm(a, b, who=who, note=note, reference=reference))


@app.command()
def reject(
    context: typer.Context,
    a: Id,
    b: Id,
    who: Who = None,
    note: Note = None,
    reference: Reference = None,
) -> None:
    """The two are unrelated: keep them unlinked."""
    print(library_of(context).reject(a, b, who=who, note=note, reference=reference))


@app.command()
def retype(
    context: typer.Context,
    a: Id,
    b: Id,
    kind: Kind,
    who: Who = None,
    note: Note = None,
    reference: Reference = None,
) -> None:
    """The link is right, and of this kind."""
    print(library_of(context).retype(a, b, kind, who=who, note=note, reference=reference))


@app.command()
def turn(
    context: typer.Context,
    a: Id,
    b: Id,
    later: Annotated[
        str | None, typer.Option(metavar="ID", help="Point from this one, however it runs now.")
    ] = None,
    who: Who = None,
    note: Note = None,
    reference: Reference = None,
) -> None:
    """The link runs the other way."""
    print(library_of(context).turn(a, b, later, who=who, note=note, reference=reference))


@app.command()
def add(
    context: typer.Context,
    a: Id,
    b: Id,
    kind: Kind = "copy",
    flipped: Annotated[
        bool | None, typer.Option(help="Whether the pictures mirror each other.")
    ] = None,
    who: Who = None,
    note: Note = None,
    reference: Reference = None,
) -> None:
    """Link two works."""
    library = library_of(context)
    print(library.add_link(a, b, kind, flipped, who=who, note=note, reference=reference))


@app.command("reversed")
def mark_reversed(
    context: typer.Context,
    artwork: Id,
    who: Who = None,
    note: Note = None,
    reference: Reference = None,
) -> None:
    """This photograph is the mirror image of its work: correct all its links."""
    print(library_of(context).mark_reversed(artwork, who=who, note=note, reference=reference))


@app.command()
def view(
    context: typer.Context,
    artwork: Id,
    of: Id,
    kind: Annotated[str, typer.Option(help="detail, verso, photograph, impression…")] = "detail",
    who: Who = None,
    note: Note = None,
    reference: Reference = None,
) -> None:
    """The first is a view of the second, and no work of its own."""
    print(library_of(context).mark_view(artwork, of, kind, who=who, note=note, reference=reference))


@app.command()
def withdraw(context: typer.Context, verdict: str) -> None:
    """Delete a verdict, by its id, and undo what it did."""
    library_of(context).withdraw(verdict)


@app.command()
def rename(context: typer.Context, theme: str, name: str) -> None:
    """Name a theme, by its id."""
    library_of(context).rename_theme(theme, name)


@app.command("list")
def list_verdicts(
    context: typer.Context,
    artwork: Annotated[str | None, typer.Argument(help="Only those on this artwork.")] = None,
    format: FormatOption = Format.table,
) -> None:
    """Show the verdicts, newest first."""
    print_rows(library_of(context).verdicts(artwork), format)


@app.command()
def queue(
    context: typer.Context,
    top: Annotated[int, typer.Option(min=1, help="How many links to list.")] = 20,
    format: FormatOption = Format.table,
) -> None:
    """Show the least certain links that have no verdict yet."""
    print_rows(library_of(context).query("review-queue", {"top": top}), format)
