"""The report command."""

from pathlib import Path
from typing import Annotated

import typer

from termloom.cli.options import Json, Speciality
from termloom.cli.output import print_json

commands = typer.Typer()


@commands.command()
def report(
    context: typer.Context,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file to write; by default NAME-report.html."),
    ] = None,
    space: Speciality = None,
    as_json: Json = False,
) -> None:
    """Write one HTML file about a speciality, which works offline and needs no Neo4j.

    Example: termloom report -o economics.html
    """
    from termloom.report.workflows import write_report

    written = write_report(context.obj, space, output)
    if as_json:
        print_json(written)
    else:
        print(f"Wrote {written['file']} ({written['bytes'] / 1e6:.1f} MB).")
