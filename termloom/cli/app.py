"""The `termloom` program: its commands and its error messages."""

import errno
import gc
import io
import os
import sys
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from graph.errors import GraphError
from loaders.errors import InputError
from termloom.cli import (
    build,
    check,
    corpus,
    editor,
    export,
    lookup,
    query,
    report,
    review,
    scoring,
    server,
    spaces,
    store,
)
from termloom.cli.output import cell
from termloom.cli.progress import showing_progress
from termloom.errors import RequestError
from termloom.workspace import Workspace

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)
for module in (
    *(build, check, lookup, spaces, scoring),
    *(editor, review, export, corpus, query, report, store, server),
):
    app.add_typer(module.commands)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"termloom {version('termloom')}")
        raise typer.Exit


@app.callback()
def termloom(
    context: typer.Context,
    workspace: Annotated[
        Path | None,
        typer.Option(
            "--workspace",
            "-w",
            envvar="TERMLOOM_WORKSPACE",
            help="The folder that holds the private server's data and the cache.",
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Find the synonyms and antonyms hidden in a terminology.

    Example: termloom demo
    """
    context.obj = context.with_resource(Workspace(workspace))


def main() -> None:
    # Commands make millions of small records and little garbage, so looking for it is costly.
    gc.set_threshold(2_000_000)
    # Windows would give a pipe or a file its own code page.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and (stream.writable() or not stream.isatty()):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with showing_progress():
            app(_workspace_first(sys.argv[1:]), prog_name="termloom")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, GraphError, RequestError) as error:
        sys.exit(f"Error: {cell(error)}")
    except UnicodeEncodeError:
        if all(map(str.isprintable, sys.argv)):
            raise
        sys.exit("Error: An argument is not text in this locale's encoding. Use a UTF-8 locale.")
    except OSError as error:
        sys.exit(f"Error: {cell(_explained(error))}")
    finally:
        gc.freeze()  # or Python would go through all the records once more as it exits


def _workspace_first(arguments: list[str]) -> list[str]:
    """--workspace belongs to the program, but people put it after the command too."""
    for place, argument in enumerate(takewhile(lambda argument: argument != "--", arguments)):
        if argument.partition("=")[0] == "--workspace":
            end = place + (1 if "=" in argument else 2)
            if end <= len(arguments):
                return [*arguments[place:end], *arguments[:place], *arguments[end:]]
    return arguments


def _explained(error: OSError) -> str:
    if error.errno == errno.ENOSPC:
        return "The disk is full. Make room, then give the same command again."
    return f"{error.filename}: {error.strerror}." if error.filename else str(error)
