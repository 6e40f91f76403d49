"""Commands that compare the general and speciality spaces."""

import math
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer

from termloom.cli.lookup import Kind
from termloom.cli.options import Context, Json, Language, Space, Speciality, Top
from termloom.cli.output import cell, print_json, print_rows, print_table

commands = typer.Typer()

_BAR_WIDTH = 40


def _figure_file(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise typer.BadParameter("the file's name must end in .png, .svg or .pdf.")
    if path and not path.parent.is_dir():
        raise typer.BadParameter(f"the folder {path.parent} does not exist.")
    return path


Plot = Annotated[
    Path | None,
    typer.Option(
        "--plot",
        "--output",
        "-o",
        dir_okay=False,
        callback=_figure_file,
        help="Also save a figure, as PNG, SVG or PDF.",
    ),
]


class PartOfSpeech(StrEnum):
    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"


@commands.command()
def compare(
    context: typer.Context,
    a: Annotated[str, typer.Argument(help="A term, phrase or sentence.")],
    b: Annotated[str, typer.Argument(help="Another.")],
    pivot: Context = None,
    space: Space = None,
    language: Language = None,
    kind: Annotated[
        Kind, typer.Option(help="The antonym list that the table uses; JSON has all four.")
    ] = Kind.every,
    literal: Annotated[
        bool, typer.Option("--literal", help="Build GS by the paper's unfolding alone.")
    ] = False,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """Show two terms' distance, synonymy and antonymy in G, each speciality and all.

    The three are angles in radians: smaller is closer, or more opposed. The gain is how much closer
    opposing brings the pair, and is positive for opposites.

    Example: termloom compare inflation deflation
    """
    from termloom.workflows import spaces

    result = spaces.compare(context.obj, a, b, space, language, pivot or None, literal)
    if plot:
        from termloom.workflows.plots import plot_comparison

        plot_comparison(result, plot)
    if as_json:
        print_json(result)
    else:
        _print_comparison(result, kind)


def _print_comparison(result: dict[str, Any], kind: str) -> None:
    print_table(_comparison_row(found, kind) for found in result["spaces"])
    synonymy, antonymy = result["synonymy"], result["antonymy"]
    if synonymy is not None:
        print(f"\nIn the lexicon, from 0 to 1: synonymy {synonymy:.2f}, antonymy {antonymy:.2f}.")
    for link in result["links"]:
        setting = link["space"] + (f" under {link['context']}" if link["context"] else "")
        print(cell(f"In {setting}: {link['relation']}s at {link['score']:.2f} ({link['reason']})."))


def _comparison_row(found: dict[str, Any], kind: str) -> dict[str, Any]:
    known = not found["unknown"]
    return {
        "space": found["space"],
        "distance": found.get("distance"),
        "synonymy": found.get("synonymy_angle"),
        "antonymy": found["antonymy_angle"][kind] if known else None,
        "gain": found["antonymy_gain"][kind] if known else None,
        "shared": found["shared"] if known else f"(cannot read {cell(found['unknown'])})",
        "more in A": found.get("only_a"),
        "more in B": found.get("only_b"),
    }


@commands.command()
def distribution(
    context: typer.Context,
    term: Annotated[str, typer.Argument(help="A term, phrase or sentence.")],
    space: Space = None,
    language: Language = None,
    fraction: Annotated[
        float, typer.Option("--fraction", "-f", help="The share of the lexicon in the interval.")
    ] = 0.5,
    bins: Annotated[int, typer.Option(min=1, max=1000, help="The histogram's bars.")] = 16,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """Show how far the other terms of each space lie from a term, and how concentrated they are.

    The bars are on a logarithmic scale.

    Example: termloom distribution market --plot market.svg
    """
    from termloom.workflows import spaces

    result = spaces.distribution(context.obj, term, space, language, fraction, bins)
    if plot:
        from termloom.workflows.plots import plot_distribution

        plot_distribution(result, plot)
    if as_json:
        print_json(result)
    else:
        print("\n\n".join(_histogram(found) for found in result["spaces"]))


def _histogram(found: dict[str, Any]) -> str:
    edges, counts = found["histogram"]["edges"], found["histogram"]["counts"]
    low, high = found["interval"]
    concentration = cell(found["concentration"]) or "infinite"
    lines = [
        f"{cell(found['space'])}: {found['terms']:,} terms; "
        f"the nearest {found['fraction'] * 100:g}% lie in [{low:.2f}, {high:.2f}]; "
        f"concentration {concentration}"
    ]
    for (start, end), count in zip(pairwise(edges), counts, strict=True):
        bar = "#" * math.ceil(_BAR_WIDTH * math.log1p(count) / math.log1p(max(counts)))
        lines.append(f"{start:.2f}-{end:.2f} {count:>8,} {bar}".rstrip())
    return "\n".join(lines)


@commands.command()
def extract(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Documents or folders; by default, the lexicon.")
    ] = None,
    speciality: Speciality = None,
    language: Language = None,
    top: Top = 50,
    new: Annotated[
        bool, typer.Option("--new", help="Only terms that the speciality lacks.")
    ] = False,
    min_words: Annotated[int, typer.Option(min=1, help="2 keeps only multiword terms.")] = 1,
    threshold: Annotated[float, typer.Option(help="The least score to give.")] = 0.0,
    special: Annotated[
        bool, typer.Option("--special", help="Only special senses of ordinary words.")
    ] = False,
    pos: Annotated[PartOfSpeech | None, typer.Option(help="Only this part of speech.")] = None,
    literal: Annotated[
        bool, typer.Option("--literal", help="Score by the paper's change in concentration.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List a speciality's vocabulary, from the general lexicon or from documents.

    Example: termloom extract --new --top 20
    """
    if not paths:
        from termloom.workflows import spaces

        selection = spaces.Selection(top, new, special, pos, threshold, min_words)
        rows = spaces.extract(context.obj, speciality, language, selection, literal)
        scores = ["score", "change", "extension_share"] if literal else ["score"]
        print_rows(rows, as_json, ["term", *scores, "pos", "known", "special", "definition"])
        return
    if special or pos or literal:
        raise typer.BadParameter(
            "--special, --pos and --literal apply to the lexicon, not to documents."
        )
    from termloom.workflows.corpus import extract_terms

    rows = extract_terms(context.obj, paths, language, speciality, top, new, min_words)
    rows = [row for row in rows if row["score"] >= threshold]
    print_rows(rows, as_json, ["term", "score", "frequency", "known", "variants", "example"])
