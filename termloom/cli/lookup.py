"""Commands that look a term up."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, Literal

import typer

from termloom.cli.options import Context, Json, Language, Space, Top
from termloom.cli.output import cell, print_json, print_rows
from termloom.progress import log

commands = typer.Typer()

Text = Annotated[str, typer.Argument(metavar="TERM", help="A term, a phrase or a sentence.")]
Least = Annotated[
    float, typer.Option("--min-score", min=0, max=1, help="Leave out answers that score less.")
]
_LEAST = 0.1
_LINK_COLUMNS = ["term", "score", "space", "context", "kind", "stated", "reason"]


class Kind(StrEnum):
    scalar = "scalar"
    complementary = "complementary"
    dual = "dual"
    every = "global"


@commands.command()
def show(
    cli: typer.Context,
    text: Text,
    context: Context = None,
    space: Space = None,
    language: Language = None,
    top: Top = 10,
    as_json: Json = False,
) -> None:
    """Show a term's concepts, senses, strongest axes and links. A concept's URI will do too.

    Example: termloom show "interest rate"
    """
    from termloom.workflows import lookup

    with cli.obj.reading() as knowledge:
        entry = lookup.show(knowledge, lookup.ask(knowledge, text, language, space), space, context)
    if as_json:
        print_json(entry)
    else:
        print("\n".join(map(cell, _entry_lines(entry, top))))


@commands.command()
def neighbours(
    cli: typer.Context,
    text: Text,
    context: Context = None,
    space: Space = None,
    language: Language = None,
    top: Top = 10,
    as_json: Json = False,
) -> None:
    """List the terms whose vectors are nearest: those on the same theme, opposites included.

    Example: termloom neighbours bank --context river
    """
    from termloom.workflows import lookup

    with cli.obj.reading() as knowledge:
        question = lookup.ask(knowledge, text, language, space)
        rows = lookup.neighbours(knowledge, question, space, context, top)
    print_rows(rows, as_json, ["term", "angle", "space", "because"])


@commands.command()
def synonyms(
    cli: typer.Context,
    text: Text,
    context: Context = None,
    space: Space = None,
    language: Language = None,
    top: Top = 10,
    least: Least = _LEAST,
    as_json: Json = False,
) -> None:
    """List a term's synonyms, each with its reason.

    Example: termloom synonyms bank --context river
    """
    _print_related(cli, "synonym", text, language, top, as_json, space, context, least)


@commands.command()
def antonyms(
    cli: typer.Context,
    text: Text,
    context: Context = None,
    space: Space = None,
    language: Language = None,
    kind: Annotated[Kind | None, typer.Option(help="Only one kind of antonymy.")] = None,
    top: Top = 10,
    least: Least = _LEAST,
    as_json: Json = False,
) -> None:
    """List a term's opposites, each with its kind and its reason.

    Example: termloom antonyms "urban population"
    """
    _print_related(cli, "antonym", text, language, top, as_json, space, context, least, kind)


def _print_related(
    cli: typer.Context,
    relation: Literal["synonym", "antonym"],
    text: str,
    language: str | None,
    top: int,
    as_json: bool,
    space: str | None,
    context: str | None,
    least: float,
    kind: Kind | None = None,
) -> None:
    from termloom.workflows import lookup

    with cli.obj.reading() as knowledge:
        question = lookup.ask(knowledge, text, language, space)
        rows = lookup.related(knowledge, relation, question, space, context, least, kind)[:top]
    if not rows and not as_json:
        log.info('No %s of "%s" was found.', relation, question.text)
    print_rows(rows, as_json, _LINK_COLUMNS)


def _entry_lines(entry: dict[str, Any], top: int) -> Iterator[str]:
    def listed(name: str, items: list[str]) -> Iterator[str]:
        if items:
            more = f" and {len(items) - top} more" if len(items) > top else ""
            yield f"  {name.replace('_', ' '):<15}{'; '.join(map(cell, items[:top]))}{more}"

    yield f"{entry['term']} ({entry['language']})"
    for name in ("synonyms", "antonyms"):
        yield from listed(name, [f"{link['term']} {link['score']:.2f}" for link in entry[name]])
    for concept in entry["concepts"]:
        flags = "".join(f" [{flag}]" for flag in ("heading", "deprecated") if concept[flag])
        yield ""
        yield f"{concept['label']}{flags} in {concept['ontology']}: {concept['uri']}"
        labels = [label for label in concept["labels"] if label["text"] != concept["label"]]
        yield from listed("labels", [f"{label['text']} ({label['language']})" for label in labels])
        for name in ("notes", "replaced_by", "broader", "narrower", "related", "corresponds_to"):
            yield from listed(name, concept[name])
    if entry["senses"]:
        yield from ("", "Senses")
    for sense in entry["senses"][:top]:
        yield f"  {sense['pos'] or '-'} {sense['definition']} ({sense['source']})"
    yield from ("", f"Strongest concepts in {entry['space']}")
    for axis in entry["strongest"]:
        yield f"  {axis['weight']:.2f} {'#' * round(20 * axis['weight']):<20} {axis['concept']}"
