"""Carry a graph between servers."""

from pathlib import Path

from graph import backup, schema
from graph.sources import read_sources
from graph.store import Row
from termloom.errors import RequestError
from termloom.progress import log, stage
from termloom.workspace import NOTHING_BUILT, Workspace


def back_up(workspace: Workspace, path: Path) -> Row:
    if not path.absolute().parent.is_dir() or path.is_dir():
        raise RequestError(f"{path} cannot be written: give a file in a folder that exists.")
    if path.exists() and path.stat().st_size and not backup.is_backup(path):
        raise RequestError(f"{path} exists and is not a backup; choose another file.")
    if workspace.is_new or schema.stored_version(workspace.store) is None:
        raise RequestError(NOTHING_BUILT)
    with workspace.locked("backup"), stage(f"Writing {path}"):
        workspace.knowledge()  # refuses a graph that was left unfinished
        if count := backup.outside_edges(workspace.store):
            log.warning("%d edges to nodes without the label Termloom are left out.", count)
        return {"file": str(path)} | backup.write_backup(workspace.store, path)


def replaced_by_restoring(workspace: Workspace, path: Path) -> list[str]:
    """Check the file, and name what restoring it would replace."""
    with stage(f"Checking {path}"):
        backup.check_backup(path)
    if workspace.is_new:
        return []
    store = workspace.store
    decisions = store.read("MATCH (d:Termloom:Decision) RETURN count(d) AS count")[0]["count"]
    counts = {"decisions": decisions, "edges to other nodes": backup.outside_edges(store)}
    return [*read_sources(store), *(f"{count} {what}" for what, count in counts.items() if count)]


def restore(workspace: Workspace, path: Path) -> Row:
    with workspace.locked("restore"), stage(f"Restoring {path}"):
        workspace.snapshots.forget()
        schema.install(workspace.store)
        return {"file": str(path)} | backup.restore_backup(workspace.store, path)
