"""Remove a thesaurus, a lexicon, a glossary or a list, with all that depends on it."""

from graph.sources import Source, delete_source, read_sources, update_source
from graph.store import Row
from graph.writing.removal import holdings, remove_contents
from termloom.building.load import outdate
from termloom.building.run import running
from termloom.building.update import update
from termloom.errors import RequestError
from termloom.progress import stage
from termloom.workspace import NOTHING_BUILT, Workspace


def removal_plan(workspace: Workspace, name: str) -> list[Row]:
    """What would go."""
    return [
        {"name": source.name, "kind": source.kind} | holdings(workspace.store, source)
        for source in _doomed(workspace, name)
    ]


def _doomed(workspace: Workspace, name: str) -> list[Source]:
    """The source that was named comes last, so that it can be named again after an interruption."""
    sources = {} if workspace.is_new else read_sources(workspace.store)
    if not sources:
        raise RequestError(NOTHING_BUILT)
    found = (
        [sources[name]]
        if name in sources
        else [source for source in sources.values() if source.name.endswith(f"/{name}")]
    )
    if len(found) != 1:
        raise RequestError(f'"{name}" does not name one source; there are {", ".join(sources)}.')
    [named] = found
    only_dictionary = [s for s in sources.values() if s.kind == "dictionary"] == [named]

    def depends(source: Source) -> bool:
        if named.kind == "general":
            general_list = source.kind == "opposites" and not source.speciality
            return source.kind in ("kernel", "correspondences") or general_list
        return source.speciality == named.name or (source.kind == "translation" and only_dictionary)

    return [*filter(depends, sources.values()), named]


def remove(workspace: Workspace, name: str) -> None:
    """What remains is learned again, as if the source had never been loaded."""
    store = workspace.store
    with running(workspace, "remove", name=name) as run:
        doomed = _doomed(workspace, name)
        named = doomed[-1]
        for source in reversed(doomed):
            update_source(store, source.name, unfinished="remove")
        outdate(workspace, named)
        for source in read_sources(store).values():
            if named.kind == "general" and source.kind == "speciality":
                # What its file says of G goes too, so the same file must be loadable again.
                update_source(store, source.name, digest=None)
        for source in doomed:
            with stage(f"Removing {source.name}"):
                remove_contents(store, source)
            if source is not named:
                delete_source(store, source.name)
        remaining = [s for s in read_sources(store).values() if s.name != named.name]
        if any(source.kind == "general" and source.learned for source in remaining):
            update(workspace, run, without=named.name)
        delete_source(store, named.name)
