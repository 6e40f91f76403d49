"""Commands that score word pairs."""

from typing import Annotated, Any

import typer

from termloom.cli.options import Context, Json, Language
from termloom.cli.output import print_json, print_rows, print_table

commands = typer.Typer()


@commands.command()
def score(
    context: typer.Context,
    pairs: Annotated[
        str, typer.Argument(help="A table with the columns a and b, and perhaps pos (n, v, a, r).")
    ],
    language: Language = None,
    pivot: Context = None,
    as_json: Json = False,
) -> None:
    """Score pairs of words or phrases for synonymy and antonymy, each from 0 to 1.

    Example: termloom score pairs.csv --context money --json
    """
    from termloom.workflows.scoring import score_table

    print_rows(score_table(context.obj, pairs, language, pivot), as_json)


@commands.command()
def evaluate(
    context: typer.Context,
    files: Annotated[
        list[str],
        typer.Argument(
            help="Tables with the columns a, b and score; a, b and antonym; "
            "or word, choices and answer."
        ),
    ],
    language: Language = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Show what each kind of evidence adds.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Measure the scores against gold sets, with and without stated antonyms.

    Pairs with an unknown word count, and score 0.

    Example: termloom evaluate simlex-999.tsv gre-dev.tsv --evidence
    """
    from termloom.workflows.scoring import evaluate_files

    results = evaluate_files(context.obj, files, language, evidence)
    if as_json:
        print_json(results)
    else:
        print_table(map(_figures, results))


def _figures(result: dict[str, Any]) -> dict[str, Any]:
    """A gold set's row, with a column for each level of evidence and three decimals."""
    row = dict(result)
    row |= row.pop("by_evidence", {})
    return {name: f"{x:.3f}" if isinstance(x, float) else x for name, x in row.items()}
