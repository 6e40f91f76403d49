"""Put a list of correspondences or of opposites in the graph. The caller holds a run."""

from collections import defaultdict
from collections.abc import Sequence

from graph.reader import read_thesaurus
from graph.schema import Node
from graph.shapes import Subgraph, concept_nodes, correspondence_edges, opposition_edges
from graph.sources import Source, general_source, read_sources
from graph.store import Row
from graph.writing.amendments import restore_stated
from graph.writing.writer import Changes, Writer
from loaders.labels import search_forms
from loaders.records import Correspondence, Opposition, Term, Thesaurus, base_language, term_key
from termloom.building.load import general_concepts, loading, report
from termloom.errors import RequestError
from termloom.progress import log
from termloom.workspace import Workspace

_EXAMPLES = 5


def load_correspondences(
    workspace: Workspace, entries: Sequence[Correspondence], name: str, speciality: str
) -> Row:
    store = workspace.store
    sources = read_sources(store)
    general = general_source(sources)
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
    edges = correspondence_edges(resolved, own_nodes, general_concepts(store))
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
    general = general_source(sources)
    owner = sources[speciality] if speciality else general
    thesaurus = read_thesaurus(store, owner)
    concepts = general_concepts(store)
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
    with loading(workspace, source):
        if speciality:
            restore_stated(workspace.store, speciality)
        Writer(workspace.store).sync(graph)
    return report(source, sum(map(len, graph.edges.values())), Changes())
