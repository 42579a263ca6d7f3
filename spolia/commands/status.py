"""Say what the library holds, whether a job is running, and what failed."""

import typer

from spolia.terminal import Format, FormatOption, library_of, print_rows


def command(context: typer.Context, format: FormatOption = Format.table) -> None:
    status = library_of(context).status()
    if format is not Format.table:
        print_rows([status], format)
        return
    failures = status.pop("failures")
    facts = status | {"failures": len(failures)}
    print_rows([{"item": k.replace("_", " "), "value": v} for k, v in facts.items()], format)
    if failures:
        print()
        print_rows([{"failed": name, "cause": cause} for name, cause in failures.items()], format)
