"""What a workspace holds, and how its links have changed from run to run."""

from graph import runs, schema
from graph.links import count_links, read_changes
from graph.sources import read_sources
from graph.store import Row
from graph.writing.removal import sizes
from termloom.errors import RequestError
from termloom.workspace import NOTHING_BUILT, Workspace


def status(workspace: Workspace) -> Row:
    """Works while a run is unfinished, and starts the private server if need be."""
    store = workspace.store
    address, run = store.address, runs.last_run(store)
    sources = read_sources(store).values()
    unfinished = any(s.unfinished for s in sources) or (run and run["state"] != "finished")
    waiting = "needs learning" if any(s.awaits_learning for s in sources) else "ready"
    counts = count_links(store).values()
    return {
        "uri": address.uri,
        "username": address.username,
        "password_file": address.password_file and str(address.password_file),
        "database": address.database,
        "browser": f"{address.http_url}/browser/",
        "workspace": str(workspace.path),
        "schema_version": schema.stored_version(store),
        "state": "busy" if runs.writers(store) else "interrupted" if unfinished else waiting,
        "last_run": run,
        "sources": [
            {"name": source.name, "kind": source.kind, "language": source.language or None}
            | sizes(store, source)
            for source in sources
        ],
        "synonyms": sum(count.synonyms for count in counts),
        "antonyms": sum(count.antonyms for count in counts),
    }


def history(workspace: Workspace) -> list[Row]:
    return [] if workspace.is_new else runs.read_runs(workspace.store)


def changes(workspace: Workspace, first: int, second: int | None) -> list[Row]:
    """What one run did to the links, or how they differ from the end of one run to another's."""
    known = [run["id"] for run in history(workspace)]
    if not known:
        raise RequestError(NOTHING_BUILT)
    for run in (first, second):
        if run is not None and run not in known:
            raise RequestError(f"There is no run {run}; the runs are {known[0]} to {known[-1]}.")
    since, until = (first - 1, first) if second is None else sorted((first, second))
    found = read_changes(workspace.store, since, until)
    if second is not None and second < first:
        found = [change._replace(before=change.after, after=change.before) for change in found]
    found.sort(key=lambda change: -abs((change.after or 0) - (change.before or 0)))
    return [{"change": change.change} | change._asdict() for change in found]
