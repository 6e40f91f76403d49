"""The query command."""

import sys
from typing import Annotated

import typer

from termloom.cli.options import Json, Language
from termloom.cli.output import print_json, print_rows, print_table

commands = typer.Typer()


@commands.command()
def query(
    context: typer.Context,
    cypher: Annotated[
        str | None,
        typer.Argument(metavar="[NAME|CYPHER]", help="A query's name, Cypher, or - for stdin."),
    ] = None,
    values: Annotated[
        list[str] | None, typer.Argument(help="What a named query needs, such as a term.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="A parameter; may be repeated."),
    ] = None,
    language: Language = None,
    space: Annotated[
        str | None, typer.Option("--space", "-s", help="A speciality's name, or G.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
    show: Annotated[
        bool, typer.Option("--show", help="Print a named query, ready to paste into Browser.")
    ] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the named queries.")] = False,
    top: Annotated[int | None, typer.Option("--top", min=1, help="How many rows to give.")] = None,
    as_json: Json = False,
) -> None:
    """Run a named query or your own Cypher. With neither, list the named queries.

    Example: termloom query antonyms inflation
    """
    from termloom.workflows.query import prepare, run

    if cypher is None or listing:
        _list_queries(as_json)
        return
    text = sys.stdin.read().removeprefix("\ufeff") if cypher == "-" else cypher
    options = {"language": language, "space": space}
    shortcuts = [f"{name}={value}" for name, value in options.items() if value]
    statement = prepare(text, values or (), [*shortcuts, *(settings or ())], top)
    if show:
        print(statement.named.filled(statement.parameters) if statement.named else text)
        return

    from termloom.cli.values import as_data, as_text

    rows = run(context.obj, statement, write)[:top]
    if as_json:
        print_json(as_data(rows))
    else:
        print_table({column: as_text(value) for column, value in row.items()} for row in rows)


def _list_queries(as_json: bool) -> None:
    from queries.library import named_queries

    rows = [
        {
            "name": named.name,
            "takes": " ".join(
                p.name.upper() if p.required else f"[{p.name}]" for p in named.parameters
            ),
            "summary": named.summary,
            "writes": named.writes,
            "parameters": [parameter._asdict() for parameter in named.parameters],
        }
        for named in named_queries().values()
    ]
    print_rows(rows, as_json, ["name", "takes", "writes", "summary"])
