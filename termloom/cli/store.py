"""Commands that describe, copy and prune the graph."""

from pathlib import Path
from typing import Annotated

import typer

from termloom.cli.options import Json, Yes
from termloom.cli.output import cell, print_json, print_rows, print_table
from termloom.errors import RequestError
from termloom.progress import log

commands = typer.Typer()


@commands.command()
def status(context: typer.Context, as_json: Json = False) -> None:
    """Say what the graph holds, and how any Neo4j client can reach it.

    Example: termloom status --json
    """
    from termloom.workflows import status as workflow

    report = workflow.status(context.obj)
    if as_json:
        print_json(report)
        return
    for name, value in report.items():
        if name not in ("sources", "last_run") and value is not None:
            print(f"{name.replace('_', ' '):<16}{cell(value)}")
    print()
    print_table(report["sources"])


@commands.command()
def history(
    context: typer.Context,
    first: Annotated[int | None, typer.Argument(metavar="[RUN]")] = None,
    second: Annotated[int | None, typer.Argument(metavar="[LATER_RUN]")] = None,
    top: Annotated[int | None, typer.Option(min=1, help="How many results to give.")] = None,
    as_json: Json = False,
) -> None:
    """List the runs; or the links that appeared, vanished or moved in one, or between two.

    Example: termloom history 1 3
    """
    from termloom.workflows import status as workflow

    if first is None:
        runs = workflow.history(context.obj)[-(top or 0) :]
        print_rows(runs, as_json, ["id", "at", "command", "state", "appeared", "vanished", "moved"])
    else:
        print_rows(workflow.changes(context.obj, first, second)[:top], as_json)


@commands.command()
def remove(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="A name that `termloom status` lists.")],
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Remove a thesaurus, lexicon, glossary or list. Decisions stay, for when it returns.

    Example: termloom remove economics
    """
    from termloom.building import remove as workflow

    plan = workflow.removal_plan(context.obj, name)
    for source in plan:
        counts = [f"{n:,} {kind}" for kind, n in source.items() if isinstance(n, int) and n]
        log.info("To remove: %s", cell([f"{source['name']} ({source['kind']})", *counts]))
    _confirm("Remove?", yes)
    workflow.remove(context.obj, name)
    if as_json:
        print_json(plan)
    else:
        print(f"Removed {cell([source['name'] for source in plan])}")


@commands.command()
def backup(context: typer.Context, file: Path, as_json: Json = False) -> None:
    """Write the whole graph to one file, decisions and Cypher additions included.

    Example: termloom backup graph.termloom.gz
    """
    from termloom.workflows import backup as workflow

    print_rows([workflow.back_up(context.obj, file)], as_json)


@commands.command()
def restore(context: typer.Context, file: Path, yes: Yes = False, as_json: Json = False) -> None:
    """Replace termloom's graph with a backup, which may come from another server.

    Example: termloom restore graph.termloom.gz
    """
    from termloom.workflows import backup as workflow

    if replaced := workflow.replaced_by_restoring(context.obj, file):
        log.info("To replace: %s", cell(replaced))
        _confirm("Replace?", yes)
    print_rows([workflow.restore(context.obj, file)], as_json)


def _confirm(question: str, yes: bool) -> None:
    try:
        agreed = yes or typer.confirm(question, err=True)
    except typer.Abort:
        typer.echo(err=True)
        agreed = False
    if not agreed:
        raise RequestError("Nothing was changed; answer yes, or give --yes.")
