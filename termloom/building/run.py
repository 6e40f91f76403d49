"""One run of a command that changes the graph, with a general thesaurus if it needs one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from graph import runs
from graph.sources import read_sources
from graph.writing.writer import sweep_terms
from termloom.building import starter
from termloom.errors import RequestError
from termloom.workspace import Workspace


@contextmanager
def running(
    workspace: Workspace, command: str, *, with_general: bool = False, **parameters: Any
) -> Iterator[int]:
    """A run. `with_general`, the starter data is loaded first unless the graph holds a G."""
    seeded = with_general and starter.seed(workspace)
    with workspace.locked(command):
        last = runs.last_run(workspace.store)
        resumed = last and last["state"] != "finished"
        with workspace.writing(command, **parameters) as run:
            if any(s.unfinished == "restore" for s in read_sources(workspace.store).values()):
                raise RequestError("`termloom restore` was stopped halfway; give it again.")
            deleted_edges = workspace.store.deleted_edges
            if seeded:
                starter.trust(workspace)
            if with_general:
                starter.require_general(workspace)
            yield run
            if resumed or workspace.store.deleted_edges > deleted_edges:
                sweep_terms(workspace.store)
