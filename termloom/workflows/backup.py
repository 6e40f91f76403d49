"""Carry a graph between servers."""

from pathlib import Path

from graph import backup, runs, schema
from graph.decisions import read_decisions
from graph.sources import read_sources
from graph.store import Row
from termloom.errors import RequestError
from termloom.files import writing
from termloom.progress import log, stage
from termloom.workspace import NOTHING_BUILT, Workspace


def back_up(workspace: Workspace, path: Path) -> Row:
    if not path.absolute().parent.is_dir() or path.is_dir():
        raise RequestError(f"{path} cannot be written: give a file in a folder that exists.")
    if path.is_file() and path.stat().st_size and not backup.is_backup(path):
        raise RequestError(f"{path} exists and is not a backup; choose another file.")
    if workspace.is_new or schema.stored_version(workspace.store) is None:
        raise RequestError(NOTHING_BUILT)
    with workspace.locked("backup"), stage(f"Writing {path}"):
        _require_finished(workspace)
        if count := backup.outside_edges(workspace.store):
            log.warning("%d edges to nodes without the label Termloom are left out.", count)
        with writing(path) as stream:
            return {"file": str(path)} | backup.write_backup(workspace.store, stream)


def _require_finished(workspace: Workspace) -> None:
    """Half a graph must not replace a whole backup."""
    run = workspace.knowledge().run
    if run and run["state"] != "finished":
        raise runs.stopped(run["command"])


def replaced_by_restoring(workspace: Workspace, path: Path) -> list[str]:
    """Check the file, and name what restoring it would replace."""
    with stage(f"Checking {path}"):
        backup.check_backup(path)
    if workspace.is_new:
        return []
    store = workspace.store
    decisions = len(read_decisions(store))
    counts = {"decisions": decisions, "edges to other nodes": backup.outside_edges(store)}
    return [*read_sources(store), *(f"{count} {what}" for what, count in counts.items() if count)]


def restore(workspace: Workspace, path: Path) -> Row:
    with workspace.locked("restore"), stage(f"Restoring {path}"):
        workspace.snapshots.forget()
        schema.install(workspace.store)
        return {"file": str(path)} | backup.restore_backup(workspace.store, path)
