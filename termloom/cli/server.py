"""Commands for the private server and Neo4j Browser."""

from pathlib import Path
from typing import Annotated

import typer

from termloom.cli.options import Json, Language
from termloom.cli.output import print_json, print_rows
from termloom.progress import log

commands = typer.Typer()
server = typer.Typer(no_args_is_help=True)
commands.add_typer(
    server,
    name="server",
    help="Start or stop the workspace's private Neo4j server.\n\nExample: termloom server stop",
)


@server.command()
def start(context: typer.Context, as_json: Json = False) -> None:
    """Start the private server, and print how to connect. Other commands start it when needed.

    Example: termloom server start
    """
    if context.obj.external:
        log.warning("NEO4J_URI is set, so other commands use that server and not this one.")
    address = context.obj.server.start()._asdict()
    del address["password"]
    if as_json:
        print_json(address)
    else:
        print("\n".join(f"{name:<15}{value}" for name, value in address.items()))


@server.command()
def stop(context: typer.Context, as_json: Json = False) -> None:
    """Stop the private server. The graph stays on disk.

    Example: termloom server stop
    """
    stopped = context.obj.server.stop()
    if as_json:
        print_json({"stopped": stopped})
    else:
        print("Neo4j has stopped." if stopped else "This workspace's server was not running.")


@commands.command()
def browse(
    context: typer.Context,
    term: Annotated[str | None, typer.Argument(help="The term to show; else the guide.")] = None,
    language: Language = None,
    opening: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the link as well as print it.")
    ] = True,
    files: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Only save the style and favourites, for another Browser."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Open Neo4j Browser on a term's neighbourhood, with termloom's style, guide and queries.

    Example: termloom browse inflation
    """
    from termloom.workflows.browse import browser_link, open_link, save_kit

    if files:
        print_rows([{"file": file} for file in save_kit(files)], as_json)
        log.info("Drop each file on Neo4j Browser's page.")
        return
    link = browser_link(context.obj, term, language)
    if as_json:
        print_json(link)
        return
    print(link["url"])
    where = link["password_file"] or "NEO4J_PASSWORD"
    print(f"Log in once as {link['username']}, with the password that is in {where}")
    if opening:
        open_link(link["url"])
