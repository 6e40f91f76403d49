"""Compute vectors from what the graph holds, and write back those that have changed."""

import shutil
from dataclasses import dataclass, replace

from graph.amendments import amend
from graph.schema import Node
from graph.shapes import (
    Edge,
    Subgraph,
    concept_nodes,
    correspondence_edges,
    edge,
    learned_by,
    opposition_edges,
    thesaurus_subgraph,
)
from graph.sources import Source, changing, read_sources
from graph.store import Store
from graph.vector_properties import clear_term_vectors, speciality_terms, write_vectors
from graph.writer import Writer
from loaders.records import Note, Term, Thesaurus, base_language
from termloom.building.stored_vectors import (
    general_concept_table,
    general_lexicon_tables,
    speciality_tables,
    speciality_term_table,
)
from termloom.corpus.join import refresh_vectors
from termloom.errors import RequestError
from termloom.model.general import General
from termloom.model.speciality import Speciality
from termloom.progress import log, stage
from termloom.workspace import Workspace
from termloom.workspace.inputs import GeneralInputs, SpecialityInputs, load_general, model_key


@dataclass
class Learned:
    general: General
    general_key: str
    specialities: list[tuple[SpecialityInputs, Speciality]]


def learn(workspace: Workspace, without: str = "") -> Learned:
    """Bring every vector up to date. The caller holds a run, and the graph holds a G.

    `without` names a source that has been emptied and is about to go.
    """
    store = workspace.store
    sources = {name: source for name, source in read_sources(store).items() if name != without}
    for source in sources.values():
        if source.unfinished not in ("", "learn", "emerge"):
            raise RequestError(
                f"`termloom {source.unfinished}` was stopped halfway through {source.name}; "
                "give that command again."
            )
    [general_source] = (source for source in sources.values() if source.kind == "general")
    general, key = _learn_general(workspace, general_source, sources)

    learned = Learned(general, key, [])
    for source in sources.values():
        if source.kind == "speciality":
            with stage(f"Reading {source.name} from the graph"):
                inputs = SpecialityInputs.read(store, source, sources, key)
            learned.specialities.append((inputs, inputs.model(general, workspace.cache)))
    models = [model for _, model in learned.specialities]
    if without:
        _write_term_vectors(store, general, models)
    for inputs, speciality in learned.specialities:
        if inputs.key != inputs.source.learned:
            for notice in (*inputs.thesaurus.notices, *speciality.notices):
                log.warning("%s", notice)
            with (
                stage(f"Writing the vectors of {speciality.name}"),
                changing(store, speciality.name, learned=inputs.key),
            ):
                _write_speciality(store, general, inputs, speciality)
                _write_term_vectors(store, general, models)
    write_vectors(store, general_concept_table(general))
    _prune_cache(workspace, {inputs.key for inputs, _ in learned.specialities})
    return learned


def _learn_general(
    workspace: Workspace, source: Source, sources: dict[str, Source]
) -> tuple[General, str]:
    store = workspace.store
    key = model_key(source.learned, "general")
    if workspace.general_is_current and key == source.learned and (kept := load_general(key)):
        return kept, key

    inputs = GeneralInputs.read(store, source, sources)
    if not inputs.thesaurus.concepts:
        raise RequestError(f"The general thesaurus {source.name} has no concepts.")
    general = inputs.model()
    if inputs.key != source.learned:
        with (
            stage("Writing the general vectors"),
            changing(store, source.name, learned=inputs.key),
        ):
            _write_general(store, general)
    workspace.general_is_current = True
    return general, inputs.key


def _write_general(store: Store, general: General) -> None:
    Writer(store).sync(general_oppositions(general))
    for table in general_lexicon_tables(general):
        write_vectors(store, table)
    refresh_vectors(store, general)


def general_oppositions(general: General) -> Subgraph:
    graph = Subgraph(learned_by(general.name), {})
    concepts = concept_nodes(general.name, general.concept_uris)
    proposed = opposition_edges(graph, general.oppositions, general.name, concepts, (), "")
    graph.edges["OPPOSITE_OF"] = proposed
    return graph


def _write_speciality(
    store: Store, general: General, inputs: SpecialityInputs, speciality: Speciality
) -> None:
    general_concepts = concept_nodes(general.name, general.concept_uris)

    def shown(thesaurus: Thesaurus) -> Subgraph:
        # A rejected correspondence has its Decision, and needs no edge.
        kept = [entry for entry in thesaurus.correspondences if entry.weight]
        thesaurus = replace(thesaurus, correspondences=kept)
        return thesaurus_subgraph(thesaurus, "speciality", speciality.language, general_concepts)

    if inputs.decisions:
        amend(store, shown(inputs.stated), shown(inputs.thesaurus))
    else:
        amend(store, *[shown(Thesaurus(speciality.name))] * 2)
    Writer(store).sync(_readings(inputs, speciality, general_concepts), owner=speciality.name)
    for table in speciality_tables(speciality):
        write_vectors(store, table)


def _readings(
    inputs: SpecialityInputs, speciality: Speciality, general_concepts: dict[str, Node]
) -> Subgraph:
    """A sense for each concept, with its search forms, and all else that learning proposes."""
    name, language = speciality.name, speciality.language
    graph = Subgraph(learned_by(name), {}, ("Sense",))
    for concept in inputs.thesaurus.concepts:
        note = min(concept.notes, key=lambda note: _note_rank(note, language), default=None)
        graph.nodes[Node("Sense", name, concept.uri)] = {
            "space": name,
            "definition": note and note.text,
            "language": note and note.language,
        }
    senses = [Node("Sense", *sense) for sense in speciality.senses]
    terms = [Node("Term", *term) for term in speciality.terms]
    graph.terms = dict(zip(terms, speciality.term_texts, strict=True))
    concepts = concept_nodes(name, speciality.concept_uris)
    in_order = list(concepts.values())

    headwords = {
        Edge(Node("Term", *Term.of(*word[:2])), Node("Sense", glossary.name, sense.id))
        for glossary in inputs.glossaries
        for sense in glossary.senses
        for word in sense.words
    }
    uses = (
        Edge(terms[t], senses[s]) for t, s in zip(*speciality.term_senses.nonzero(), strict=True)
    )
    graph.edges["HAS_SENSE"] = [use for use in uses if use not in headwords]
    graph.edges["EVOKES"] = [
        edge(senses[sense], in_order[concept], weight=1.0)
        for sense, concept in zip(*speciality.evokes.nonzero(), strict=True)
    ]
    # A concept with no statement of its own may take its correspondences from a stated ancestor.
    stated = {entry[:2] for entry in inputs.thesaurus.correspondences}
    proposed = (
        entry._replace(origin="proposed")
        for entry in speciality.correspondences
        if entry[:2] not in stated
    )
    graph.edges["CORRESPONDS_TO"] = correspondence_edges(proposed, concepts, general_concepts)
    graph.edges["OPPOSITE_OF"] = opposition_edges(
        graph, speciality.oppositions, name, concepts, terms, language
    )
    return graph


def _note_rank(note: Note, language: str) -> tuple[bool, str, str]:
    return base_language(note.language) != language, note.kind, note.text


def _write_term_vectors(store: Store, general: General, specialities: list[Speciality]) -> None:
    """Terms are shared, so their vectors are settled for all specialities together."""
    table = speciality_term_table(general, specialities)
    former = sorted(speciality_terms(store).difference(table.nodes))
    for defined in (True, False):
        terms = [term for term in former if (general.key_row(*term[1:]) >= 0) == defined]
        clear_term_vectors(store, terms, defined)
    write_vectors(store, table, also_label="SpecialityTerm")
    if former:
        refresh_vectors(store, general)


def _prune_cache(workspace: Workspace, keys: set[str]) -> None:
    for kind in ("specialities", "derived"):
        for folder in (workspace.cache / kind).glob("[!.]*"):
            if folder.name not in keys:
                shutil.rmtree(folder, ignore_errors=True)
