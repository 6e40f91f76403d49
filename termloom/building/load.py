"""Put records in the graph. Loading a name again updates it. The caller holds a run."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from graph.reader import concept_uris, sense_ids
from graph.schema import Node
from graph.shapes import (
    concept_nodes,
    lexicon_subgraph,
    thesaurus_subgraph,
)
from graph.sources import Source, read_sources, save_source, update_source
from graph.store import Row, Store
from graph.writing.amendments import restore_stated
from graph.writing.writer import Changes, Writer
from loaders.languages import STARTER_LANGUAGE, guess_language
from loaders.records import (
    GENERAL_SPACE,
    UNDETERMINED,
    Lexicon,
    Thesaurus,
    base_language,
)
from termloom.building.names import check_name
from termloom.errors import RequestError
from termloom.progress import log, stage
from termloom.workspace import Workspace
from termloom.workspace.fingerprints import digest, inputs_of


def load_thesaurus(
    workspace: Workspace, thesaurus: Thesaurus, role: str, language: str | None
) -> Row:
    store = workspace.store
    language = base_language(language) if language else main_language(thesaurus)
    general = general_concepts(store) if role == "speciality" else {}
    linked = sorted({entry.general for entry in thesaurus.correspondences}.intersection(general))
    content = hashlib.sha256(thesaurus.source).hexdigest()
    source = Source(
        thesaurus.name,
        role,
        title=thesaurus.title,
        language=language,
        format=thesaurus.format,
        digest=digest(thesaurus, content, language, linked),
    )
    changes = Changes()
    with loading(workspace, source, thesaurus.source) as needed:
        if needed:
            restore_stated(store, source.name)
            changes = Writer(store).sync(thesaurus_subgraph(thesaurus, role, language, general))
    return report(source, len(thesaurus.concepts), changes)


def main_language(thesaurus: Thesaurus) -> str:
    """English, the starter data's language, if many labels are; else the commonest language."""
    counts = Counter(
        base_language(label.language)
        for concept in thesaurus.concepts
        for label in concept.labels
        if label.kind == "preferred"
    )
    counts[STARTER_LANGUAGE] = 2 * counts[STARTER_LANGUAGE] + counts.pop(UNDETERMINED, 0)
    return max(sorted(counts), key=counts.__getitem__)


def load_lexicon(workspace: Workspace, lexicon: Lexicon) -> Row:
    """A kernel, a dictionary or a translation."""
    store = workspace.store
    dictionary = _translated_dictionary(store, lexicon) if lexicon.kind == "translation" else ""
    general = general_concepts(store)
    source = Source(lexicon.name, lexicon.kind, digest=digest(lexicon, dictionary, sorted(general)))
    changes = Changes()
    with loading(workspace, source) as needed:
        if needed:
            graph = lexicon_subgraph(lexicon, GENERAL_SPACE, general, dictionary)
            changes = Writer(store).sync(graph)
    return report(source, len(lexicon.senses), changes)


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
    _announce(workspace, lexicons)
    reports = [load_thesaurus(workspace, thesaurus, "general", language)]
    return reports + [load_lexicon(workspace, lexicon) for lexicon in lexicons]


def _announce(workspace: Workspace, lexicons: Iterable[Lexicon]) -> None:
    """Mark lexicons as being loaded, so that an interruption before their turn is noticed."""
    known = read_sources(workspace.store)
    for lexicon in lexicons:
        if lexicon.name not in known:
            save_source(workspace.store, Source(lexicon.name, lexicon.kind, unfinished="load"))


def _translated_dictionary(store: Store, translation: Lexicon) -> str:
    wanted = {sense.id for sense in translation.senses}
    found = {
        source.name: len(wanted.intersection(sense_ids(store, source.name)))
        for source in read_sources(store).values()
        if source.kind == "dictionary"
    }
    if not any(found.values()):
        raise RequestError(
            f"{translation.name} puts words on the senses of a wordnet that the graph does not "
            "hold; load that first, or run `termloom load starter`."
        )
    name = max(found, key=found.__getitem__)
    if missing := len(wanted) - found[name]:
        log.warning("%s names %d senses that %s lacks.", translation.name, missing, name)
    return name


def load_glossary(workspace: Workspace, glossary: Lexicon, speciality: str) -> Row:
    """A glossary or a list of terms. A speciality that does not exist yet begins with it."""
    store = workspace.store
    owner = read_sources(store).get(speciality)
    if owner is None or owner.kind != "speciality":
        language = _glossary_language(glossary)
        with loading(workspace, owner := Source(speciality, "speciality", language=language)):
            pass
    name = f"{speciality}/{glossary.name}"
    glossary = replace(_in_language(glossary, owner.language), name=name)
    source = Source(name, "glossary", speciality, digest=digest(glossary))
    changes = Changes()
    with loading(workspace, source) as needed:
        if needed:
            changes = Writer(store).sync(lexicon_subgraph(glossary, speciality, {}))
    return report(source, len(glossary.senses), changes)


def _glossary_language(glossary: Lexicon) -> str:
    """That of most of its terms. If they have no tag, their words tell."""
    tags = Counter(base_language(w.language) for sense in glossary.senses for w in sense.words)
    language = max(sorted(tags), key=tags.__getitem__)
    if language == UNDETERMINED:
        texts = [word.text for sense in glossary.senses for word in sense.words]
        language = guess_language(texts + [sense.definition for sense in glossary.senses])
        if language not in (STARTER_LANGUAGE, UNDETERMINED):
            advice = "If that is wrong, remove it and give --language."
            log.warning("%s is read as “%s”, by its words. %s", glossary.name, language, advice)
    return STARTER_LANGUAGE if language == UNDETERMINED else language


def _in_language(glossary: Lexicon, language: str) -> Lexicon:
    def tag(own: str) -> str:
        return language if own == UNDETERMINED else own

    senses = [
        sense._replace(
            words=tuple(word._replace(language=tag(word.language)) for word in sense.words),
            language=tag(sense.language),
        )
        for sense in glossary.senses
    ]
    return replace(glossary, senses=senses)


@contextmanager
def loading(workspace: Workspace, source: Source, content: bytes = b"") -> Iterator[bool]:
    """Say whether the graph lacks this version of a source, and keep it unfinished meanwhile."""
    store, name = workspace.store, source.name
    check_name(store, name, source.kind)
    stored = read_sources(store).get(name)
    if (
        stored
        and source.digest
        and stored.digest == source.digest
        and stored.unfinished != "remove"
    ):
        yield False
        return
    with stage(f"Loading {name}"):
        save_source(store, source._replace(digest="", unfinished="load"), content)
        outdate(workspace, source)
        yield True
        update_source(store, name, digest=source.digest or None, unfinished=None)


def outdate(workspace: Workspace, changed: Source) -> None:
    """Have the next `learn` go over all that a source bears on, even if its inputs end up the same.

    Nodes that went and came back have lost their vectors.
    """
    speciality = changed.name if changed.kind == "speciality" else changed.speciality
    if not speciality:
        workspace.snapshots.forget()
    elif changed.kind != "glossary":
        workspace.snapshots.forget_specialities()
    for source in read_sources(workspace.store).values():
        if source.learned and speciality in ("", source.name):
            update_source(workspace.store, source.name, learned=inputs_of(source.learned))


def general_concepts(store: Store) -> dict[str, Node]:
    names = [source.name for source in read_sources(store).values() if source.kind == "general"]
    return concept_nodes(names[0], concept_uris(store, names[0])) if names else {}


def report(source: Source, entries: int, changes: Changes) -> Row:
    def ids(nodes: Iterable[Node]) -> list[str]:
        return sorted(node.second for node in nodes)

    return {"name": source.name, "kind": source.kind, "entries": entries} | {
        name: ids(nodes) for name, nodes in vars(changes).items()
    }
