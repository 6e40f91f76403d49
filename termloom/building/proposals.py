"""The nodes and edges that learning adds to what the sources state."""

from graph.schema import Node
from graph.shapes import (
    Edge,
    Subgraph,
    concept_nodes,
    correspondence_edges,
    learned_by,
    opposition_edges,
)
from loaders.records import Note, Term, base_language
from termloom.model.general import General
from termloom.model.speciality import Speciality
from termloom.workspace.inputs import SpecialityInputs

_WHOLLY = (("weight", 1.0),)


def general_proposals(general: General) -> Subgraph:
    """The opposed concepts of G."""
    graph = Subgraph(learned_by(general.name), {})
    concepts = concept_nodes(general.name, general.concept_uris)
    proposed = opposition_edges(graph, general.oppositions, general.name, concepts, (), "")
    graph.edges["OPPOSITE_OF"] = proposed
    return graph


def speciality_proposals(
    inputs: SpecialityInputs, speciality: Speciality, general_concepts: dict[str, Node]
) -> Subgraph:
    """A sense for each concept, with its search forms, and all else that learning proposes."""
    name, language = speciality.name, speciality.language
    graph = Subgraph(learned_by(name), {}, ("Sense",))
    graph.sense_sources = (name, *(glossary.name for glossary in inputs.glossaries))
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
        Edge(senses[sense], in_order[concept], _WHOLLY)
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
