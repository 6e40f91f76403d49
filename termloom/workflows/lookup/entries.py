"""All that is known of a term, and the terms on its theme."""

from graph.store import Row
from graph.terms import concepts_named, defined_senses, written
from loaders.records import GENERAL_SPACE
from termloom.workflows.lookup.questions import Question, ask, require_readable, space_for
from termloom.workflows.lookup.related import answers, stored_links
from termloom.workspace.knowledge import Knowledge

_STRONGEST = 8


def show(knowledge: Knowledge, question: Question, space: str | None, context: str | None) -> Row:
    """A term's concepts, senses, strongest axes and stored links. A URI stands for its concept."""
    store, names = knowledge.store, knowledge.space_names(space)
    ontologies = [knowledge.general_source.name if n == GENERAL_SPACE else n for n in names]
    concepts = concepts_named(store, question.text, question.term, ontologies)
    if concepts and not question.known:
        question = ask(knowledge, concepts[0]["label"], question.language, space)
    if not concepts or context:
        require_readable(knowledge, question, context)
    homes = [concept["ontology"] for concept in concepts if concept["ontology"] in names]
    chosen = space_for(knowledge, question, space or (homes[0] if len(set(homes)) == 1 else None))
    vector = chosen.vectors([question.term.key], question.language, context)
    strongest = sorted(zip(vector.data.tolist(), vector.indices.tolist(), strict=True))[::-1]
    links = stored_links(knowledge, question, names)
    return {
        "term": written(store, [question.term]).get(question.term, question.text),
        "language": question.language,
        "space": chosen.name,
        "strongest": [
            {"concept": chosen.label(axis), "weight": round(weight, 4)}
            for weight, axis in strongest[:_STRONGEST]
        ],
        "concepts": concepts,
        "senses": defined_senses(store, question.term, names),
    } | {
        f"{relation}s": answers(
            knowledge, [link for link in links if link.relation == relation], question.keys
        )
        for relation in ("synonym", "antonym")
    }


def neighbours(
    knowledge: Knowledge, question: Question, space: str | None, context: str | None, top: int
) -> list[Row]:
    from termloom.model import nearness

    require_readable(knowledge, question, context)
    text = question.term.key if question.known else question.text
    chosen = space_for(knowledge, question, space)
    return nearness.neighbours(chosen, text, question.language, context, top) or []
