"""The `load` commands: read one file, then put it in the graph as one run."""

from graph.sources import read_sources
from graph.store import Row
from loaders.files.source import describe
from loaders.lexicon import glossary, read_lexicon
from loaders.naming import default_name
from loaders.pairs import lists
from loaders.records import GENERAL_SPACE
from loaders.thesaurus import read_thesaurus
from loaders.thesaurus.roget import read_roget
from termloom.building import build, load, names, starter
from termloom.building.build import read_noisily, running
from termloom.workspace import Workspace
from termloom.workspace.knowledge import speciality_named


def load_starter(workspace: Workspace) -> Row:
    seeded = starter.seed(workspace)
    with running(workspace, "load starter", False):
        workspace.general_is_current |= seeded
        return {"loaded": [] if seeded else build.load_starter(workspace)}


def load_general(workspace: Workspace, file: str, name: str | None, language: str | None) -> Row:
    thesaurus = read_noisily(read_thesaurus, file, name, language)
    kernels = [read_roget(file, thesaurus.name)[1]] if thesaurus.format == "roget" else []
    with running(workspace, "load general", False, file=describe(file)):
        return {"loaded": build.load_general(workspace, thesaurus, kernels, language)}


def load_speciality(workspace: Workspace, file: str, name: str | None, language: str | None) -> Row:
    thesaurus = read_noisily(read_thesaurus, file, name, language)
    with running(workspace, "load speciality", False, file=describe(file)):
        names.check_speciality(workspace.store, thesaurus, named=bool(name))
        return {"loaded": [load.load_thesaurus(workspace, thesaurus, "speciality", language)]}


def load_lexicon(workspace: Workspace, file: str, name: str | None, language: str | None) -> Row:
    lexicon = read_noisily(read_lexicon, file, name, language)
    with running(workspace, "load lexicon", lexicon.kind == "translation", file=describe(file)):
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
    read = glossary.read_glossary if kind == "glossary" else glossary.read_terms
    words = read_noisily(read, file, None, language)
    with running(workspace, f"load {kind}", False, file=describe(file)):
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
    entries = lists.read_correspondences(file)
    with running(workspace, "load correspondences", True, file=describe(file)):
        owner = speciality_named(read_sources(workspace.store), space)
        name = name or default_name("", file)
        return {"loaded": [load.load_correspondences(workspace, entries, name, owner)]}


def load_opposites(
    workspace: Workspace, file: str, space: str | None, name: str | None, language: str | None
) -> Row:
    """With no --space, the list is the only speciality's, or G's if there is none."""
    entries = lists.read_opposites(file)
    with running(workspace, "load opposites", True, file=describe(file)):
        sources = read_sources(workspace.store)
        if space is None and all(source.kind != "speciality" for source in sources.values()):
            space = GENERAL_SPACE
        owner = "" if (space or "").upper() == GENERAL_SPACE else speciality_named(sources, space)
        name = name or default_name("", file)
        return {"loaded": [load.load_opposites(workspace, entries, name, owner, language)]}
