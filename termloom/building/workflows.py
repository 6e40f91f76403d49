"""The commands that build the graph. Each reads its files first, and is then one run."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from graph.sources import read_sources
from graph.store import Row
from loaders.errors import InputError
from loaders.files.source import describe, whereabouts
from loaders.lexicon import read_lexicon
from loaders.lexicon.glossary import read_glossary, read_terms
from loaders.naming import default_name
from loaders.pairs.lists import read_correspondences, read_opposites
from loaders.records import GENERAL_SPACE, Thesaurus
from loaders.thesaurus import read_thesaurus
from loaders.thesaurus.roget import read_roget
from termloom.building import lists, load, names, starter
from termloom.building.run import running
from termloom.building.update import update
from termloom.errors import RequestError
from termloom.progress import log, stage
from termloom.workspace import Workspace
from termloom.workspace.knowledge import speciality_named


def _read(read: Callable[..., Any], location: str, *arguments: str | None) -> Any:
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
    thesauri = [_read(read_thesaurus, file, name, language) for file in files]
    _refuse_shared_names(thesauri)
    glossaries = [_read(read_glossary, file, None, language) for file in glossary_files]
    if glossaries and len(thesauri) > 1:
        raise RequestError("A glossary belongs to one speciality; build them one at a time.")
    if len({glossary.name for glossary in glossaries}) < len(glossaries):
        raise RequestError("Two of the glossaries have the same name; rename one of the files.")

    parameters = {"files": list(map(whereabouts, [*files, *glossary_files])), "language": language}
    with running(workspace, command, with_general=True, **parameters) as run:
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
    parameters: Row = {"all": True} if everything else {}
    with running(workspace, command, with_general=True, **parameters) as run:
        return update(workspace, run, links=command == "emerge", everything=everything)


def load_starter(workspace: Workspace) -> Row:
    seeded = starter.seed(workspace)
    with running(workspace, "load starter"):
        if seeded:
            starter.trust(workspace)
        return {"loaded": [] if seeded else starter.load_starter(workspace)}


def load_general(workspace: Workspace, file: str, name: str | None, language: str | None) -> Row:
    thesaurus = _read(read_thesaurus, file, name, language)
    kernels = [read_roget(file, thesaurus.name)[1]] if thesaurus.format == "roget" else []
    with running(workspace, "load general", file=whereabouts(file)):
        return {"loaded": load.load_general(workspace, thesaurus, kernels, language)}


def load_speciality(workspace: Workspace, file: str, name: str | None, language: str | None) -> Row:
    thesaurus = _read(read_thesaurus, file, name, language)
    with running(workspace, "load speciality", file=whereabouts(file)):
        names.check_speciality(workspace.store, thesaurus, named=bool(name))
        return {"loaded": [load.load_thesaurus(workspace, thesaurus, "speciality", language)]}


def load_lexicon(workspace: Workspace, file: str, name: str | None, language: str | None) -> Row:
    lexicon = _read(read_lexicon, file, name, language)
    translates = lexicon.kind == "translation"
    with running(workspace, "load lexicon", with_general=translates, file=whereabouts(file)):
        return {"loaded": [load.load_lexicon(workspace, lexicon)]}


def load_words(
    workspace: Workspace,
    kind: str,
    file: str,
    space: str | None,
    name: str | None,
    language: str | None,
) -> Row:
    """A "glossary" or "terms". A --name that is a speciality's means that speciality."""
    read = read_glossary if kind == "glossary" else read_terms
    words = _read(read, file, None, language)
    with running(workspace, f"load {kind}", file=whereabouts(file)):
        named = read_sources(workspace.store).get(name or "")
        if space is None and named and named.kind == "speciality":
            space = name
        elif name:
            words.name = name
        owner = names.glossary_owner(workspace.store, words, space)
        names.check_glossary(workspace.store, words, owner, named=name == words.name)
        return {"loaded": [load.load_glossary(workspace, words, owner)]}


def load_correspondences(
    workspace: Workspace, file: str, space: str | None, name: str | None
) -> Row:
    entries = read_correspondences(file)
    with running(workspace, "load correspondences", with_general=True, file=whereabouts(file)):
        owner = speciality_named(read_sources(workspace.store), space)
        name = name or default_name("", file)
        return {"loaded": [lists.load_correspondences(workspace, entries, name, owner)]}


def load_opposites(
    workspace: Workspace, file: str, space: str | None, name: str | None, language: str | None
) -> Row:
    """With no --space, the list is the only speciality's, or G's if there is none."""
    entries = read_opposites(file)
    with running(workspace, "load opposites", with_general=True, file=whereabouts(file)):
        sources = read_sources(workspace.store)
        if space is None and all(source.kind != "speciality" for source in sources.values()):
            space = GENERAL_SPACE
        owner = "" if (space or "").upper() == GENERAL_SPACE else speciality_named(sources, space)
        name = name or default_name("", file)
        return {"loaded": [lists.load_opposites(workspace, entries, name, owner, language)]}
