"""match, place, index and search."""

from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from termloom.cli.options import Json, Language, Speciality, Top
from termloom.cli.output import print_json, print_rows, print_table
from termloom.errors import RequestError
from termloom.progress import log

if TYPE_CHECKING:
    from termloom.editor.opening import Editor

commands = typer.Typer()

_WORTH_SHOWING = 0.05  # in a table; JSON has every candidate
_NONE = {"label": "none"}

Row = dict[str, Any]

EncoderOption = Annotated[
    str | None,
    typer.Option(
        "--encoder",
        envvar="TERMLOOM_ENCODER",
        help="The sentence encoder: a folder, or a name on the model hub.",
    ),
]
NoEncoder = Annotated[
    bool,
    typer.Option(
        "--no-encoder",
        envvar="TERMLOOM_NO_ENCODER",
        help="Work without the sentence encoder, and so offline.",
    ),
]
_Terms = Annotated[str, typer.Argument(help="Terms, one a line, or a table; - is standard input.")]
_NoReview = Annotated[
    bool, typer.Option("--no-review", help="Do not add the answers to the review worklist.")
]


def _open(
    context: typer.Context, space: str | None, language: str | None, model: str | None, off: bool
) -> "Editor":
    from termloom.editor.encoder import EncoderChoice
    from termloom.editor.opening import open_editor

    return open_editor(context.obj, space, language, EncoderChoice(not off, model))


def _print_answers(
    answers: list[Row], as_json: bool, shown: Callable[[Row], list[Row]], columns: list[str]
) -> None:
    """The table has a row for each candidate that is `shown`, or one that says "none"."""
    if as_json:
        return print_json(answers)
    rows = [{"input": one["input"]} | row for one in answers for row in shown(one) or [_NONE]]
    print_table(rows, ["input", *columns, "uri"])


@commands.command()
def match(
    context: typer.Context,
    file: _Terms,
    space: Speciality = None,
    language: Language = None,
    top: Top = 5,
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
    no_review: _NoReview = False,
    as_json: Json = False,
) -> None:
    """Find the concept that each new term names, or say "none".

    A score is the probability that the answer is right. The answers wait in `termloom review`.

    Example: termloom match new-terms.txt
    """
    from termloom.editor.matching.workflow import match_file

    editor = _open(context, space, language, encoder, no_encoder)
    answers = match_file(editor, file, top, not no_review)
    _print_answers(answers, as_json, _matches, ["label", "score", "reason"])


def _matches(answer: Row) -> list[Row]:
    shown = [row for row in answer["candidates"] if row["score"] >= _WORTH_SHOWING]
    return shown if answer["match"] else [_NONE, *shown]


@commands.command()
def place(
    context: typer.Context,
    file: _Terms,
    space: Speciality = None,
    language: Language = None,
    top: Top = 5,
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
    no_review: _NoReview = False,
    as_json: Json = False,
) -> None:
    """Find the broader concept, and the category, for each new concept.

    A definition may follow the term, after a tab. The answers wait in `termloom review`.

    Example: termloom place new-concepts.txt
    """
    from termloom.editor.placing.workflow import place_file

    editor = _open(context, space, language, encoder, no_encoder)
    answers = place_file(editor, file, top, not no_review)
    for answer in answers:
        if existing := answer["existing"]:
            log.info("%r is already a label of %r.", answer["input"], existing["label"])
    _print_answers(answers, as_json, _places, ["as", "label", "score", "reason"])


def _places(answer: Row) -> list[Row]:
    best = [answer[role] for role in ("broader", "category") if answer[role]]
    others = [r for r in answer["candidates"] if r not in best and r["score"] >= _WORTH_SHOWING]
    shown = sorted(best + others, key=lambda row: (row["heading"], -row["score"]))
    return [row | {"as": "category" if row["heading"] else "broader"} for row in shown]


@commands.command()
def index(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(help="Text, Markdown, HTML, PDF or Annif TSV files, or folders.")
    ],
    lines: Annotated[bool, typer.Option("--lines", help="Each line is a document.")] = False,
    space: Speciality = None,
    language: Language = None,
    top: Top = 5,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="The least score of a subject.")
    ] = None,
    score: Annotated[
        bool, typer.Option("--score", help="Print only the agreement with the corpus's subjects.")
    ] = False,
    no_record: Annotated[
        bool, typer.Option("--no-record", help="Do not keep the documents for `search`.")
    ] = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Drop these documents from the graph instead.")
    ] = False,
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
    as_json: Json = False,
) -> None:
    """Give documents their subjects, with the words that led to each.

    The documents are kept in the graph for `termloom search`. Those that come with subjects, as
    in Annif's corpora, are scored against them.

    Example: termloom index titles.txt --lines
    """
    from termloom.editor.indexing.workflow import forget_paths, index_paths

    if forget:
        count = forget_paths(context.obj, space, paths)
        return print_rows([{"files forgotten": count}], as_json)
    editor = _open(context, space, language, encoder, no_encoder)
    record = not (no_record or score)
    answers, scores = index_paths(
        editor, paths, lines=lines, top=top, threshold=threshold, record=record
    )
    shown = {name: f"{value:g}" for name, value in scores.items()}
    if not score:
        _print_answers(answers, as_json, itemgetter("candidates"), ["label", "score", "words"])
        if scores:
            log.info("Against the given subjects: %s.", ", ".join(map(" ".join, shown.items())))
    elif not scores:
        raise RequestError("No document came with subjects: a line is text, a tab, and <URI>s.")
    elif as_json:
        print_json(scores)
    else:
        print_table([shown])


@commands.command()
def search(
    context: typer.Context,
    text: Annotated[list[str], typer.Argument(help="A term, a question or a passage.")],
    space: Speciality = None,
    language: Language = None,
    top: Top = 10,
    encoder: EncoderOption = None,
    no_encoder: NoEncoder = False,
    as_json: Json = False,
) -> None:
    """Rank the indexed documents by how near their theme is to a text's.

    Example: termloom search "rising prices"
    """
    from termloom.editor.searching.workflow import search_documents

    editor = _open(context, space, language, encoder, no_encoder)
    results = search_documents(editor, " ".join(text), top)
    print_rows(results, as_json, ["score", "document", "because", "text"])
