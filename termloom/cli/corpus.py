"""Commands for the distributional thesaurus."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import fields
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from termloom.cli.options import Json, Language
from termloom.cli.output import print_json, print_rows, print_table
from termloom.corpus.thesaurus.settings import NEIGHBOURS, Ferret, Measure, Ranked, Settings, Weight
from termloom.errors import RequestError

commands = typer.Typer()
corpus = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
commands.add_typer(corpus, name="corpus")

Name = Annotated[
    str | None, typer.Option("--name", help="The corpus. By default, the one built last.")
]


class PartOfSpeech(StrEnum):
    n = "noun"
    v = "verb"
    a = "adjective"
    r = "adverb"


def _paper_option(text: str, **limits: Any) -> Any:
    return typer.Option(help=f"{text} Implies --preset ferret.", **limits)


@corpus.callback()
def group() -> None:
    """Build and consult a thesaurus of the words in your own text.

    Example: termloom corpus build reports/
    """


@corpus.command()
def build(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(help="Files and folders, plain or compressed.")],
    name: Annotated[
        str | None,
        typer.Option(help="Replaces the corpus of this name. By default, the language's tag."),
    ] = None,
    language: Language = None,
    pos: Annotated[
        list[PartOfSpeech] | None, typer.Option(help="Whose neighbours to find (default: noun).")
    ] = None,
    min_count: Annotated[
        int | None, typer.Option(min=1, help="Leave out rarer words (11; less for a small text).")
    ] = None,
    dictionary_only: Annotated[
        bool, typer.Option("--dictionary-only", help="Leave out words that are in no dictionary.")
    ] = False,
    spelling: Annotated[bool, typer.Option(help="Let spelling count as evidence.")] = True,
    ranker: Annotated[bool, typer.Option(help="Without it, a fixed sum of cosines.")] = True,
    preset: Annotated[
        Literal["default", "ferret"] | None, typer.Option(help="ferret is the 2010 paper's best.")
    ] = None,
    weight: Annotated[Weight | None, _paper_option("How contexts are weighted (pmi).")] = None,
    measure: Annotated[Measure | None, _paper_option("How words are compared (cosine).")] = None,
    window: Annotated[int | None, _paper_option("Words on each side (1).", min=1, max=100)] = None,
    threshold: Annotated[int | None, _paper_option("Drop counts up to this (1).", min=0)] = None,
    bootstrap: Annotated[bool | None, _paper_option("Reweight contexts by neighbours.")] = None,
    min_similarity: Annotated[float | None, _paper_option("Bootstrapping's σ.", min=0)] = None,
    min_weight: Annotated[float | None, _paper_option("Bootstrapping's τ.", min=0)] = None,
    scheduler: Annotated[
        str | None, typer.Option(help="The address of a Dask scheduler to run on.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the 100 nearest words of every noun in English or French text.

    The multiword terms of the loaded thesauri count as single words.

    Example: termloom corpus build reports/ minutes.txt.gz
    """
    from termloom.workflows.corpus import build_corpus

    paper = {field.name: context.params[field.name] for field in fields(Ferret)}
    method = _method(preset, Ranked(spelling, ranker), paper)
    tags = "".join(tag.name for tag in PartOfSpeech if tag in (pos or [PartOfSpeech.n]))
    settings = Settings(method, language, tags, min_count, dictionary_only)
    summary = build_corpus(context.obj, paths, settings, name, scheduler)
    if as_json:
        print_json(summary)
    else:
        print_table([summary], ["name", "language", "words", "targets", "inferred_vectors"])


def _method(preset: str | None, ranked: Ranked, paper: dict[str, Any]) -> Ranked | Ferret:
    paper = {option: value for option, value in paper.items() if value is not None}
    if preset != "ferret" and not paper:
        return ranked
    if preset == "default":
        raise RequestError(f"--{next(iter(paper)).replace('_', '-')} belongs to --preset ferret.")
    if paper.keys() & {"min_similarity", "min_weight"}:
        paper.setdefault("bootstrap", True)
    if paper.get("measure") == "ehlert" and ("weight" in paper or paper.get("bootstrap")):
        raise RequestError("Ehlert's measure uses no weights, so no --weight or --bootstrap.")
    return Ferret(**paper)


@corpus.command()
def neighbours(
    context: typer.Context,
    word: Annotated[str | None, typer.Argument(help="A word or term, in any inflection.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Every word's, as TSV.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, help="The file for --all.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, help="How many: 10 for a word, 100 with --all.")
    ] = None,
    opposites: Annotated[
        bool, typer.Option(help="--no-opposites drops those that the vectors take for antonyms.")
    ] = True,
    name: Name = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Show the words that are used most like a word.

    Example: termloom corpus neighbours recession
    """
    from termloom.corpus import lookup
    from termloom.files import write_file

    if (word is None) != everyone or (output and not everyone):
        raise RequestError("Give either a word, or --all with an optional -o FILE.")
    stored = lookup.open_corpus(context.obj, name, language)
    if word is not None:
        print_rows(lookup.word_neighbours(context.obj, stored, word, top or 10, opposites), as_json)
        return
    lists = lookup.all_neighbours(context.obj, stored, top or NEIGHBOURS, opposites)
    chunks = _json_chunks(lists) if as_json else _tsv_chunks(lists)
    if output:
        write_file(output, map(str.encode, chunks))
    else:
        sys.stdout.writelines(chunks)


Lists = Iterable[tuple[str, list[tuple[str, float]]]]


def _tsv_chunks(lists: Lists) -> Iterator[str]:
    yield "word\trank\tneighbour\tscore\n"
    for word, others in lists:
        ranked = enumerate(others, 1)
        yield "".join(f"{word}\t{rank}\t{other}\t{score:.5g}\n" for rank, (other, score) in ranked)


def _json_chunks(lists: Lists) -> Iterator[str]:
    """One array, written as it comes: it can hold millions of rows."""
    import orjson

    yield "["
    separator = ""
    for word, others in lists:
        rows = [
            {"word": word, "rank": rank, "neighbour": other, "score": float(f"{score:.5g}")}
            for rank, (other, score) in enumerate(others, 1)
        ]
        if rows:
            yield separator + orjson.dumps(rows).decode().removeprefix("[").removesuffix("]")
            separator = ",\n"
    yield "]\n"


@corpus.command()
def evaluate(
    context: typer.Context,
    moby: Annotated[
        Path | None,
        typer.Option(help="The Moby thesaurus, or any file of lines: word,related,related,..."),
    ] = None,
    name: Name = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Score the neighbours against the dictionary's synonyms, by frequency band.

    Gives R-precision, MAP, P@k and the WordNet-based synonymy test (WBST).

    Example: termloom corpus evaluate --moby mthesaur.txt
    """
    from termloom.corpus.evaluation import evaluate_corpus
    from termloom.corpus.lookup import open_corpus

    stored = open_corpus(context.obj, name, language)
    result = evaluate_corpus(stored, context.obj.knowledge().general, moby)
    if as_json:
        print_json(result)
        return
    print_table(
        {
            column: f"{value:.3f}" if isinstance(value, float) else value
            for column, value in row.items()
        }
        for row in result["neighbours"]
    )
    if (test := result["wbst"])["questions"]:
        print(
            f"\nWBST: {test['correct']:.1%} of {test['questions']:,} questions right, "
            f"{test['undecided']:.1%} left to chance."
        )


@corpus.command("list")
def list_corpora(context: typer.Context, as_json: Json = False) -> None:
    """List the corpora that have been built, the latest first.

    Example: termloom corpus list
    """
    from graph.corpus import read_corpora

    rows = [] if context.obj.is_new else read_corpora(context.obj.store)
    print_rows(rows, as_json, ["name", "language", "words", "targets", "method", "at"])


@corpus.command()
def remove(context: typer.Context, name: Annotated[str, typer.Argument()]) -> None:
    """Remove a corpus's neighbours, and the terms and vectors that only it gave.

    Example: termloom corpus remove en
    """
    from termloom.workflows.corpus import remove_corpus

    remove_corpus(context.obj, name)
