"""The export command."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from termloom.cli.editor import NoEncoder
from termloom.cli.options import Json, Language, Speciality
from termloom.cli.output import print_summary
from termloom.errors import RequestError
from termloom.progress import log

commands = typer.Typer()

_EXAMPLES = 5


@commands.command()
def export(
    context: typer.Context,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="The file; its suffix sets the format. Default: stdout."
        ),
    ] = None,
    file_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            help="skos, sparql, sssom, solr, elasticsearch, csv, xlsx or word2vec.",
        ),
    ] = None,
    space: Speciality = None,
    language: Language = None,
    changes: Annotated[bool, typer.Option("--changes", help="The changes alone.")] = False,
    links: Annotated[bool, typer.Option("--links", help="A table of links, not concepts.")] = False,
    proposed: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, metavar="SCORE", help="Also unreviewed links at least this sure."
        ),
    ] = None,
    base: Annotated[
        str | None, typer.Option(help="A namespace for concepts whose file gave them no URI.")
    ] = None,
    no_encoder: NoEncoder = False,
    overwrite: Annotated[
        bool,
        typer.Option("--overwrite", help="Replace even a file that the graph was loaded from."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a thesaurus with its accepted changes, or its mappings, synonyms or vectors.

    Example: termloom export -o synonyms.txt --language en
    """
    from termloom.export import workflows

    if as_json and not output:
        raise RequestError("--json describes the file that was written: give -o FILE too.")
    request = workflows.Request(
        output, file_format, space, language, changes, links, proposed, base, no_encoder, overwrite
    )
    content, summary = workflows.export(context.obj, request)
    _note_withheld(summary.get("withheld", []))
    if output:
        print_summary(summary, as_json)
    else:
        sys.stdout.buffer.writelines(content)


def _note_withheld(withheld: list[dict[str, str]]) -> None:
    for reason, count in Counter(entry["reason"] for entry in withheld).most_common():
        terms = [entry["term"] for entry in withheld if entry["reason"] == reason]
        more = ", ..." if count > _EXAMPLES else ""
        log.info("Withheld %d (%s): %s%s", count, reason, ", ".join(terms[:_EXAMPLES]), more)
