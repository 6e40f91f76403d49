"""The suggest and review commands."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from termloom.cli.editor import EncoderOption, NoEncoder
from termloom.cli.options import Json, Language, Speciality, Top
from termloom.cli.output import cell, print_rows, print_summary
from termloom.errors import RequestError
from termloom.progress import log

if TYPE_CHECKING:
    from graph.decisions import Verdict

commands = typer.Typer()
reviewing = typer.Typer(rich_markup_mode=None)
commands.add_typer(reviewing, name="review")


def _split_at_commas(texts: list[str] | None) -> list[str]:
    return [part.strip() for text in texts or () for part in text.split(",")]


_Kinds = Annotated[
    list[str] | None,
    typer.Option(
        "--kind",
        "-k",
        callback=_split_at_commas,
        help="Only synonyms, concepts, duplicates, opposites, related, misplaced, correspondences,"
        " mappings, or the answers of match and place. May be repeated.",
    ),
]
_Least = Annotated[
    float, typer.Option("--min-confidence", min=0, max=1, help="Leave out what is less sure.")
]
_Other = Annotated[str | None, typer.Option("--to", help="The speciality to map to.")]
_Most = Annotated[int | None, typer.Option("--top", min=1, help="Only the first so many.")]
_Ids = Annotated[list[str], typer.Argument(help="Ids, as `termloom suggest` prints them.")]
_Note = Annotated[str, typer.Option("--note", help="Why, for the record.")]
_Translations = Annotated[
    list[str] | None,
    typer.Option("--translation", help="A new concept's label in another language: fr=chômage."),
]
_Definition = Annotated[str, typer.Option("--definition", help="A new concept's definition.")]
_Uri = Annotated[str, typer.Option("--uri", help="A new concept's URI.")]
_DECIDED = ("id", "verdict", "suggestion", "note")


@commands.command()
def suggest(
    context: typer.Context,
    space: Speciality = None,
    kinds: _Kinds = None,
    language: Language = None,
    least: _Least = 0.0,
    other: _Other = None,
    top: Top = 30,
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
    as_json: Json = False,
) -> None:
    """List what could be added to a thesaurus or mended in it, surest first.

    Example: termloom suggest --kind opposites --top 10
    """
    from termloom.review import workflows

    selection = workflows.Selection(kinds or (), language, least, other, encoder, no_encoder)
    rows = workflows.suggest(context.obj, space, selection, top)
    print_rows(rows, as_json, ("id", "confidence", "suggestion", "reason"))


@reviewing.callback(invoke_without_command=True)
def review(
    context: typer.Context,
    space: Speciality = None,
    kinds: _Kinds = None,
    language: Language = None,
    least: _Least = 0.0,
    other: _Other = None,
    top: _Most = None,
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
) -> None:
    """Accept, reject or skip suggestions: with single keys, in a workbook or by id.

    Example: termloom review --kind answers
    """
    if command := context.invoked_subcommand:
        sources = map(context.get_parameter_source, context.params)
        if any(source and source.name == "COMMANDLINE" for source in sources):
            raise RequestError(f"Put the options after the word {command}.")
        return
    if not sys.stdin.isatty():
        raise RequestError(
            "Reviewing by keys needs a terminal; in a script, use `termloom review accept ID`."
        )
    from termloom.cli.sitting import Sitting
    from termloom.review import workflows

    selection = workflows.Selection(kinds or (), language, least, other, encoder, no_encoder)
    counts = Sitting(*workflows.open_worklist(context.obj, space, selection, top)).run()
    print(f"\nAccepted {counts['accepted']}, rejected {counts['rejected']}.")


@reviewing.command()
def accept(
    context: typer.Context,
    ids: _Ids,
    space: Speciality = None,
    relation: Annotated[str, typer.Option(help="Another relation than the one suggested.")] = "",
    subject: Annotated[str, typer.Option(help="Another subject, or another spelling.")] = "",
    target: Annotated[str, typer.Option(help="Another target, by label or URI.")] = "",
    translations: _Translations = None,
    definition: _Definition = "",
    uri: _Uri = "",
    note: _Note = "",
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
    as_json: Json = False,
) -> None:
    """Accept suggestions, or one with a correction.

    Example: termloom review accept kqzbdtmwxh --target "public debt" --note "As in the budget"
    """
    from termloom.review import workflows

    correction = workflows.Correction(
        relation, subject, target, translations or (), definition, uri
    )
    selection = workflows.Selection(encoder=encoder, no_encoder=no_encoder)
    rows = workflows.decide(context.obj, space, ids, "accepted", note, correction, selection)
    print_rows(rows, as_json, _DECIDED)


@reviewing.command()
def reject(
    context: typer.Context,
    ids: _Ids,
    space: Speciality = None,
    note: _Note = "",
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
    as_json: Json = False,
) -> None:
    """Reject suggestions. They are not made again.

    Example: termloom review reject kqzbdtmwxh --note "Not in this field"
    """
    from termloom.review import workflows

    selection = workflows.Selection(encoder=encoder, no_encoder=no_encoder)
    rows = workflows.decide(context.obj, space, ids, "rejected", note, selection=selection)
    print_rows(rows, as_json, _DECIDED)


@reviewing.command()
def add(
    context: typer.Context,
    relation: Annotated[str, typer.Argument(help="label, concept, related, opposite, broader ...")],
    subject: Annotated[str, typer.Argument(help="A term, or a concept's label or URI.")],
    target: Annotated[str, typer.Argument(help="A concept's label or URI, or a term.")],
    space: Speciality = None,
    language: Language = None,
    other: _Other = None,
    refuse: Annotated[bool, typer.Option("--reject", help="Rule the change out instead.")] = False,
    translations: _Translations = None,
    definition: _Definition = "",
    uri: _Uri = "",
    note: _Note = "",
    as_json: Json = False,
) -> None:
    """Decide on a change that nobody suggested.

    Example: termloom review add label "red ink" "budget deficit"
    """
    from termloom.review import workflows

    change = workflows.Correction(relation, subject, target, translations or (), definition, uri)
    verdict: Verdict = "rejected" if refuse else "accepted"
    rows = workflows.add(context.obj, space, language, change, verdict, note, other)
    print_rows(rows, as_json, _DECIDED)


@reviewing.command()
def undo(
    context: typer.Context,
    ids: Annotated[list[str] | None, typer.Argument(help="By default, the last decision.")] = None,
    space: Speciality = None,
    as_json: Json = False,
) -> None:
    """Take decisions back. Their suggestions return to the worklist.

    Example: termloom review undo kqzbdtmwxh
    """
    from termloom.review import workflows

    print_rows(workflows.undo(context.obj, space, ids or ()), as_json, _DECIDED)


@reviewing.command("log")
def decision_log(
    context: typer.Context,
    space: Speciality = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also those undone or replaced.")
    ] = False,
    top: _Most = None,
    as_json: Json = False,
) -> None:
    """List the decisions that stand, newest first.

    Example: termloom review log --top 10
    """
    from termloom.review import workflows

    rows = workflows.decision_log(context.obj, space, everything)[:top]
    print_rows([row | {"date": row["at"][:10]} for row in rows], as_json, ("date", *_DECIDED))


@reviewing.command()
def send(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The workbook to write: .xlsx or .csv.")],
    space: Speciality = None,
    kinds: _Kinds = None,
    language: Language = None,
    least: _Least = 0.0,
    other: _Other = None,
    top: _Most = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
    as_json: Json = False,
) -> None:
    """Write the worklist as a workbook for a colleague to fill in.

    Example: termloom review send monday.xlsx --top 100
    """
    from termloom.review import workflows

    selection = workflows.Selection(kinds or (), language, least, other, encoder, no_encoder)
    print_summary(workflows.send(context.obj, space, selection, top, file, overwrite), as_json)


@reviewing.command()
def receive(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The workbook that came back: XLSX, CSV or TSV.")],
    space: Speciality = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let its rows overrule standing decisions.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Take the decisions in a workbook. Safe to repeat.

    Example: termloom review receive monday.xlsx
    """
    from termloom.review import workflows

    outcome = workflows.receive(context.obj, space, file, overwrite)
    print_summary(outcome, as_json)
    for problem in outcome["problems"]:
        log.error("%s", cell(problem))
    if outcome["problems"]:
        raise RequestError("The other rows were taken. Mend these and receive the file again.")
