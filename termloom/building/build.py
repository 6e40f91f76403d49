"""The commands that change the graph, each as one run: load, learn, emerge, and all three."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from graph import runs, schema
from graph.links import LinkChange, count_links
from graph.sources import read_sources
from graph.store import Row
from graph.vector_properties import index_width
from graph.writer import sweep_terms
from loaders.errors import InputError
from loaders.files.source import describe
from loaders.lexicon.glossary import read_glossary
from loaders.records import GENERAL_SPACE, Lexicon, Thesaurus
from loaders.thesaurus import read_thesaurus
from termloom.building import load, names, starter
from termloom.building.emerge import emerge
from termloom.building.learn import Learned, learn
from termloom.errors import RequestError
from termloom.model.general import General
from termloom.model.speciality import Speciality
from termloom.progress import log, stage
from termloom.workspace import Workspace


@contextmanager
def running(
    workspace: Workspace, command: str, with_general: bool, **parameters: Any
) -> Iterator[int]:
    """A run. `with_general`, the starter data is loaded first unless the graph holds a G."""
    seeded = with_general and starter.seed(workspace)
    with workspace.locked(command):
        last = runs.last_run(workspace.store)
        resumed = last and last["state"] != "finished"
        with workspace.writing(command, **parameters) as run:
            if any(s.unfinished == "restore" for s in read_sources(workspace.store).values()):
                raise RequestError("`termloom restore` was stopped halfway; give it again.")
            writes = workspace.store.writes
            workspace.general_is_current |= seeded
            if with_general:
                _require_general(workspace)
            yield run
            if resumed or workspace.store.writes > writes:
                sweep_terms(workspace.store)


def _require_general(workspace: Workspace) -> None:
    sources = read_sources(workspace.store).values()
    interrupted = any(
        source.unfinished == "load" for source in sources if source.name in starter.NAMES
    )
    if interrupted or not any(source.kind == "general" for source in sources):
        # A user's own copy of WordNet stays.
        load_starter(workspace, {source.name for source in sources if source.digest})


def load_starter(workspace: Workspace, but: Container[str] = ()) -> list[Row]:
    inputs = starter.read_starter()
    lexicons = [lexicon for lexicon in inputs.lexicons if lexicon.name not in but]
    return load_general(workspace, inputs.thesaurus, lexicons)


def load_general(
    workspace: Workspace, thesaurus: Thesaurus, lexicons: list[Lexicon], language: str | None = None
) -> list[Row]:
    """G and the lexicons that come with it, which are all unfinished until the last is in."""
    for source in read_sources(workspace.store).values():
        if source.kind == "general" and source.name != thesaurus.name:
            raise RequestError(
                f"The graph has a general thesaurus already; `termloom remove {source.name}` "
                "makes room for another."
            )
    load.announce(workspace, lexicons)
    reports = [load.load_thesaurus(workspace, thesaurus, "general", language)]
    return reports + [load.load_lexicon(workspace, lexicon) for lexicon in lexicons]


def read_noisily(read: Callable[..., Any], location: str, *arguments: str | None) -> Any:
    """Read a file, and pass on what the reader has to say about it."""
    with stage(f"Reading {describe(location)}"):
        record = read(location, *arguments)
    for notice in record.notices:
        log.warning("%s", notice)
    if isinstance(record, Thesaurus) and not record.concepts:
        raise InputError(f"{describe(location)} holds no concepts.")
    return record


def build(
    workspace: Workspace,
    files: Sequence[str],
    name: str | None,
    glossary_files: Sequence[str],
    language: str | None,
    command: str = "build",
) -> Row:
    """Every file is read before the graph is touched, so a bad one leaves it as it was."""
    thesauri = [read_noisily(read_thesaurus, file, name, language) for file in files]
    _refuse_shared_names(thesauri)
    glossaries = [read_noisily(read_glossary, file, None, language) for file in glossary_files]
    if glossaries and len(thesauri) > 1:
        raise RequestError("A glossary belongs to one speciality; build them one at a time.")
    if len({glossary.name for glossary in glossaries}) < len(glossaries):
        raise RequestError("Two of the glossaries have the same name; rename one of the files.")

    parameters = {"files": list(map(describe, [*files, *glossary_files])), "language": language}
    with running(workspace, command, True, **parameters) as run:
        store, owner = workspace.store, thesauri[0].name if thesauri else ""
        for thesaurus in thesauri:
            names.check_speciality(store, thesaurus, named=bool(name))
        for glossary in glossaries:
            owner = owner or names.glossary_owner(store, glossary, name)
            names.check_glossary(store, glossary, owner, named=False)
        loaded = [load.load_thesaurus(workspace, t, "speciality", language) for t in thesauri]
        loaded += [load.load_glossary(workspace, glossary, owner) for glossary in glossaries]
        return {"loaded": loaded} | update(workspace, run)


def _refuse_shared_names(thesauri: list[Thesaurus]) -> None:
    """Each file is a speciality; two that would get one name would overwrite each other."""
    for shared, count in Counter(thesaurus.name.lower() for thesaurus in thesauri).items():
        if count > 1:
            raise RequestError(
                f'Several files would be the speciality "{shared}"; build them one at a time, '
                "each with its own --name."
            )


def refresh(workspace: Workspace, command: str, everything: bool = False) -> Row:
    """`learn` or `emerge`."""
    with running(workspace, command, True, **({"all": True} if everything else {})) as run:
        return update(workspace, run, command == "emerge", everything)


def update(
    workspace: Workspace, run: int, links: bool = True, everything: bool = False, without: str = ""
) -> Row:
    """Learn, and then let the links emerge."""
    learned = learn(workspace, without)
    schema.index_vectors(workspace.store, index_width(len(learned.general.axes)))
    changes = emerge(workspace, learned, run, everything) if links else []
    schema.await_vector_index(workspace.store)
    return _summary(workspace, learned, run, changes)


def _summary(workspace: Workspace, learned: Learned, run: int, changes: list[LinkChange]) -> Row:
    counts = count_links(workspace.store)

    def described(model: General | Speciality, space: str) -> Row:
        own = [row for row in counts if row["space"] == space]
        return {
            "name": model.name,
            "concepts": len(model.concept_uris),
            "terms": len(model.terms),
            "synonyms": sum(row["count"] for row in own if row["type"] == "SYNONYM_OF"),
            "antonyms": sum(row["count"] for row in own if row["type"] == "ANTONYM_OF"),
            "unstated": sum(row["count"] for row in own if not row["stated"]),
        }

    moves = Counter(change.change for change in changes)
    return {
        "run": run,
        "general": described(learned.general, GENERAL_SPACE),
        "specialities": [
            described(model, model.name)
            | {"coverage": {tag: row._asdict() for tag, row in model.coverage.items()}}
            for _, model in learned.specialities
        ],
        "links": {name: moves[name] for name in ("appeared", "vanished", "moved")},
    }
