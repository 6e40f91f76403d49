"""Put records in the graph. Loading a name again updates it. The caller holds a run."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from graph.amendments import restore_stated
from graph.reader import concept_uris, read_thesaurus, sense_ids
from graph.schema import Node
from graph.shapes import (
    Subgraph,
    concept_nodes,
    correspondence_edges,
    lexicon_subgraph,
    opposition_edges,
    thesaurus_subgraph,
)
from graph.sources import Source, read_sources, save_source, update_source
from graph.store import Row, Store
from graph.writer import Changes, Writer
from loaders.labels import search_forms
from loaders.records import (
    GENERAL_SPACE,
    UNDETERMINED,
    Correspondence,
    Lexicon,
    Opposition,
    Term,
    Thesaurus,
    base_language,
    term_key,
)
from termloom.building.names import check_name
from termloom.errors import RequestError
from termloom.progress import log, stage
from termloom.workspace import Workspace
from termloom.workspace.fingerprints import digest
from termloom.workspace.inputs import inputs_of

_USUAL_LANGUAGE = "en"
_EXAMPLES = 5


def load_thesaurus(
    workspace: Workspace, thesaurus: Thesaurus, role: str, language: str | None
) -> Row:
    store = workspace.store
    language = base_language(language) if language else main_language(thesaurus)
    general = _general_concepts(store) if role == "speciality" else {}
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
    with _loading(workspace, source, thesaurus.source) as needed:
        if needed:
            restore_stated(store, source.name)
            changes = Writer(store).sync(thesaurus_subgraph(thesaurus, role, language, general))
    return _report(source, len(thesaurus.concepts), changes)


def main_language(thesaurus: Thesaurus) -> str:
    """English, the starter data's language, if many labels are; else the commonest language."""
    counts = Counter(
        base_language(label.language)
        for concept in thesaurus.concepts
        for label in concept.labels
        if label.kind == "preferred"
    )
    counts[_USUAL_LANGUAGE] = 2 * counts[_USUAL_LANGUAGE] + counts.pop(UNDETERMINED, 0)
    return max(sorted(counts), key=counts.__getitem__)


def load_lexicon(workspace: Workspace, lexicon: Lexicon) -> Row:
    """A kernel, a dictionary or a translation."""
    store = workspace.store
    dictionary = _translated_dictionary(store, lexicon) if lexicon.kind == "translation" else ""
    general = _general_concepts(store)
    source = Source(lexicon.name, lexicon.kind, digest=digest(lexicon, dictionary, sorted(general)))
    changes = Changes()
    with _loading(workspace, source) as needed:
        if needed:
            graph = lexicon_subgraph(lexicon, GENERAL_SPACE, general, dictionary)
            changes = Writer(store).sync(graph)
    return _report(source, len(lexicon.senses), changes)


def announce(workspace: Workspace, lexicons: Iterable[Lexicon]) -> None:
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
        words = Counter(word.language for sense in glossary.senses for word in sense.words)
        language = base_language(min(words, key=lambda language: (-words[language], language)))
        language = _USUAL_LANGUAGE if language == UNDETERMINED else language
        with _loading(workspace, owner := Source(speciality, "speciality", language=language)):
            pass
    name = f"{speciality}/{glossary.name}"
    glossary = replace(_in_language(glossary, owner.language), name=name)
    source = Source(name, "glossary", speciality, digest=digest(glossary))
    changes = Changes()
    with _loading(workspace, source) as needed:
        if needed:
            changes = Writer(store).sync(lexicon_subgraph(glossary, speciality, {}))
    return _report(source, len(glossary.senses), changes)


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


def load_correspondences(
    workspace: Workspace, entries: Sequence[Correspondence], name: str, speciality: str
) -> Row:
    store = workspace.store
    sources = read_sources(store)
    [general] = (source for source in sources.values() if source.kind == "general")
    own, others = (_names(read_thesaurus(store, s)) for s in (sources[speciality], general))
    resolved, unknown = [], []
    for entry in entries:
        # A file of mappings may state a pair either way round.
        for a, b in (entry[:2], entry[1::-1]):
            if pairs := [(x, y) for x in _named(own, a) for y in _named(others, b)]:
                resolved += [entry._replace(speciality=x, general=y) for x, y in pairs]
                break
        else:
            unknown.append(f"{entry.speciality} / {entry.general}")
    problem = f"no concept of {speciality} and of {general.name}: {'; '.join(unknown[:_EXAMPLES])}"
    if not resolved:
        raise RequestError(f"The pairs of {name} name {problem}.")
    if unknown:
        log.warning("Left out %d pairs that name %s.", len(unknown), problem)
    own_nodes = concept_nodes(speciality, (entry.speciality for entry in resolved))
    edges = correspondence_edges(resolved, own_nodes, _general_concepts(store))
    graph = Subgraph(f"{speciality}/{name}", {"CORRESPONDS_TO": edges})
    return _load_list(workspace, graph, "correspondences", speciality)


def _names(thesaurus: Thesaurus) -> dict[str, set[str]]:
    """Concepts by URI, notation and label. A preferred label hides the same alternative one."""
    ranks: list[dict[str, set[str]]] = [defaultdict(set) for _ in range(4)]
    for concept in thesaurus.concepts:
        for label in concept.labels:
            for text in {label.text, *(f.text for f in search_forms(label.text, concept.notation))}:
                rank = (label.kind == "preferred") * (2 - concept.heading)
                ranks[rank][term_key(text)].add(concept.uri)
        for code in filter(None, (concept.uri, concept.notation)):
            ranks[3][term_key(code)].add(concept.uri)
    return {name: uris for rank in ranks for name, uris in rank.items()}


def _named(names: dict[str, set[str]], text: str) -> list[str]:
    return sorted(names.get(term_key(text)) or names.get(text.lower(), set()))


def load_opposites(
    workspace: Workspace,
    entries: Sequence[Opposition],
    name: str,
    speciality: str,
    language: str | None,
) -> Row:
    """The list of a speciality or, if `speciality` is empty, of G."""
    store = workspace.store
    sources = read_sources(store)
    [general] = (source for source in sources.values() if source.kind == "general")
    owner = sources[speciality] if speciality else general
    thesaurus = read_thesaurus(store, owner)
    concepts = _general_concepts(store)
    concepts |= concept_nodes(owner.name, (concept.uri for concept in thesaurus.concepts))
    labels = {Node("Term", *Term.of(*label[:2])) for c in thesaurus.concepts for label in c.labels}
    graph = Subgraph(f"{owner.name}/{name}", {})
    language = base_language(language) if language else owner.language
    edges = opposition_edges(graph, entries, owner.name, concepts, labels, language)
    graph.edges["OPPOSITE_OF"] = edges
    return _load_list(workspace, graph, "opposites", speciality)


def _load_list(workspace: Workspace, graph: Subgraph, kind: str, speciality: str) -> Row:
    source = Source(graph.source, kind, speciality)
    if source.name in read_sources(workspace.store):
        log.info("This replaces the list %s.", source.name)
    with _loading(workspace, source):
        if speciality:
            restore_stated(workspace.store, speciality)
        Writer(workspace.store).sync(graph)
    return _report(source, sum(map(len, graph.edges.values())), Changes())


@contextmanager
def _loading(workspace: Workspace, source: Source, content: bytes = b"") -> Iterator[bool]:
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
        workspace.general_is_current = False
    for source in read_sources(workspace.store).values():
        if source.learned and speciality in ("", source.name):
            update_source(workspace.store, source.name, learned=inputs_of(source.learned))


def _general_concepts(store: Store) -> dict[str, Node]:
    names = [source.name for source in read_sources(store).values() if source.kind == "general"]
    return concept_nodes(names[0], concept_uris(store, names[0])) if names else {}


def _report(source: Source, entries: int, changes: Changes) -> Row:
    def ids(nodes: Iterable[Node]) -> list[str]:
        return sorted(node.second for node in nodes)

    return {"name": source.name, "kind": source.kind, "entries": entries} | {
        name: ids(nodes) for name, nodes in vars(changes).items()
    }
