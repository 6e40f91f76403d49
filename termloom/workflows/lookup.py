"""Answer a question about one term or phrase."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from graph.decisions import standing_decisions
from graph.links import read_links
from graph.store import Row
from graph.terms import concepts_named, defined_senses, find_terms, inferred_vector, written
from loaders.labels import search_forms
from loaders.records import GENERAL_SPACE, UNDETERMINED, Link, Term, clean_text, term_key
from termloom.decisions import decide_links
from termloom.errors import RequestError
from termloom.progress import log
from termloom.workspace.knowledge import Knowledge

if TYPE_CHECKING:
    from termloom.model.spaces import Space

Relation = Literal["synonym", "antonym"]

_LONGEST_TEXT = 10_000
_NEAR_SPELLINGS = 5
_STRONGEST = 8


class Question(NamedTuple):
    """A text as the user typed it, and the term that it is, if the graph has one."""

    text: str
    term: Term
    known: bool

    @property
    def language(self) -> str:
        return self.term.language


def ask(knowledge: Knowledge, text: str, language: str | None, space: str | None) -> Question:
    """With no language chosen, a term that the usual language lacks is sought in the others."""
    text, usual = clean_text(text), knowledge.language(language, space)
    if not text or len(text) > _LONGEST_TEXT:
        raise RequestError(f"A term or phrase has from 1 to {_LONGEST_TEXT:,} characters.")
    keys = list(dict.fromkeys((term_key(text), text.lower(), term_key(text.upper()))))
    terms = sorted(find_terms(knowledge.store, keys), key=lambda term: keys.index(term.key))
    for term in terms:
        if term.language in (usual, UNDETERMINED):
            return Question(text, Term(term.key, usual), True)
    if terms and not language and knowledge.general.term_row(text, usual, inflected=True) < 0:
        return Question(text, terms[0], True)
    return Question(text, Term(keys[0], usual), False)


def open_space(knowledge: Knowledge, space: str | None) -> Space:
    """What --space chooses: G, one speciality's GS, or that of them all."""
    from termloom.model.spaces import GeneralSpace, JointSpace, SpecialitySpace

    names = knowledge.space_names(space)
    if names == [GENERAL_SPACE]:
        return GeneralSpace(knowledge.general)
    if len(names) == 1:
        return SpecialitySpace(knowledge.general, knowledge.specialities[names[0]])
    return JointSpace(knowledge.general, list(knowledge.specialities.values()))


def _space_for(knowledge: Knowledge, question: Question, space: str | None) -> Space:
    """A word that only a corpus has lies in G alone."""
    from termloom.model.spaces import InferredSpace

    in_general = GENERAL_SPACE in knowledge.space_names(space)
    if in_general and (vector := inferred_vector(knowledge.store, question.term)):
        return InferredSpace(knowledge.general, question.term.key, **vector)
    return open_space(knowledge, space)


def unknown_term(knowledge: Knowledge, text: str, language: str) -> RequestError:
    return RequestError(f'"{text}" is unknown in {language}.{_hint(knowledge, text, language)}')


def _hint(knowledge: Knowledge, text: str, language: str) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    own = [
        term.key
        for speciality in knowledge.specialities.values()
        for term in speciality.terms
        if term.language in (language, UNDETERMINED)
    ]
    keys = [*own, *knowledge.general.index(language)]
    if not keys:
        return " The graph holds no term of that language."
    found = process.extract(
        term_key(text),
        keys,
        scorer=OSA.distance,
        score_cutoff=1 + len(text) // 5,
        limit=2 * _NEAR_SPELLINGS,
    )
    near = list(dict.fromkeys(key for key, _, _ in found))[:_NEAR_SPELLINGS]
    return f" Did you mean: {', '.join(near)}?" if near else ""


def _require_readable(knowledge: Knowledge, question: Question, context: str | None) -> None:
    """Refuse a text of which nothing is known, and say so of a word that is only guessed at."""
    language = question.language
    for text in filter(None, (None if question.known else question.text, context)):
        if knowledge.general.term_row(text, language, inflected=True) >= 0:
            continue
        if not open_space(knowledge, None).vectors([text], language).nnz:
            raise unknown_term(knowledge, text, language)
        if text is question.text and " " not in text:
            hint = _hint(knowledge, text, language)
            log.warning('"%s" is in no lexicon, so it is read from its parts.%s', text, hint)


def neighbours(
    knowledge: Knowledge, question: Question, space: str | None, context: str | None, top: int
) -> list[Row]:
    from termloom.model import nearness

    _require_readable(knowledge, question, context)
    text = question.term.key if question.known else question.text
    chosen = _space_for(knowledge, question, space)
    return nearness.neighbours(chosen, text, question.language, context, top) or []


def related(
    knowledge: Knowledge,
    relation: Relation,
    question: Question,
    space: str | None,
    context: str | None,
    least: float,
    kind: str | None = None,
) -> list[Row]:
    """Synonyms or antonyms, best first.

    With no space chosen and no context, a speciality's term is taken in its speciality's sense,
    and G answers only if that finds nothing.
    """
    _require_readable(knowledge, question, context)
    names = knowledge.space_names(space)
    specialities = [name for name in names if name != GENERAL_SPACE]
    keys = _keys(question)

    def wanted(links: list[Link]) -> list[Link]:
        return [
            link
            for link in links
            if link.relation == relation
            and link.score >= least
            and kind in (None, "global", link.kind)
        ]

    links = [] if context else wanted(_stored(knowledge, question, specialities))
    if GENERAL_SPACE in names and (space or context or not links):
        links += wanted(_in_general(knowledge, relation, question, context))
    for name in specialities:
        answered = any(space is None or link.space == name for link in links)
        if context or not answered:
            links += wanted(_in_speciality(knowledge, name, relation, question, context, names))
    return _answers(knowledge, links, keys)


def _keys(question: Question) -> set[str]:
    """Links join search forms, so a label such as "Cell (biology)" is also asked as those."""
    return {question.term.key, *(term_key(form.text) for form in search_forms(question.text))}


def _stored(knowledge: Knowledge, question: Question, spaces: list[str]) -> list[Link]:
    links = read_links(knowledge.store, None, _keys(question))
    return [link for link in links if link.space in spaces and link.language == question.language]


def _in_general(
    knowledge: Knowledge, relation: Relation, question: Question, context: str | None
) -> list[Link]:
    from termloom.model.pairs.lookup import related_words

    key, language = question.term
    links = related_words(knowledge.general, relation, key, language, context, top=100) or []
    return _decided(knowledge, GENERAL_SPACE, links)


def _in_speciality(
    knowledge: Knowledge,
    name: str,
    relation: Relation,
    question: Question,
    context: str | None,
    spaces: list[str],
) -> list[Link]:
    """Ranked afresh, which goes below the score at which links are stored."""
    speciality, (key, language) = knowledge.specialities[name], question.term
    among_others = len(spaces) > 1
    if among_others and question.known and speciality.find(key, language) < 0:
        return []
    fit = _fit(knowledge, name, question, context) if context and among_others else 1.0
    if fit == 0:
        return []

    from termloom.model.emergence import Lookup

    links = Lookup(knowledge.meanings(name), language).related(relation, key, context or "")
    return _decided(knowledge, name, [link._replace(score=link.score * fit) for link in links])


def _fit(knowledge: Knowledge, name: str, question: Question, context: str) -> float:
    """How far a speciality's sense of a text is the one that a context picks, from 0 to 1."""
    from vectors.conceptual.operators import similarity
    from vectors.conceptual.spaces import fold

    key, language = question.term
    picked = open_space(knowledge, GENERAL_SPACE).vectors([key], language, context)
    own = open_space(knowledge, name).vectors([key], language)
    if not picked.nnz:
        return 1.0
    cosine = float(similarity(picked, fold(own, picked.shape[1]))[0])
    return min(max((cosine - 0.3) / 0.4, 0.0), 1.0)


def _decided(knowledge: Knowledge, space: str, links: list[Link]) -> list[Link]:
    asked = {link[:6] for link in links}
    decided = decide_links(links, standing_decisions(knowledge.store, space))
    return [link for link in decided if link[:6] in asked]


def _answers(knowledge: Knowledge, links: list[Link], keys: set[str]) -> list[Row]:
    """The other end of each link; a term is given once, by its best link."""
    best: dict[Term, Link] = {}
    for link in sorted(links, key=lambda link: (-link.score, link[:6])):
        if others := {link.a, link.b} - keys:
            best.setdefault(Term(others.pop(), link.language), link)
    texts = written(knowledge.store, best) if best else {}
    return [
        {
            "term": texts.get(term, term.key),
            "score": round(float(link.score), 4),
            "angle": round(float(link.angle), 4),
            "stated": bool(link.stated),
        }
        | {name: getattr(link, name) for name in _LINK_FIELDS}
        for term, link in best.items()
    ]


_LINK_FIELDS = ("language", "space", "context", "kind", "status", "because", "reason")


def show(knowledge: Knowledge, question: Question, space: str | None, context: str | None) -> Row:
    """A term's concepts, senses, strongest axes and stored links. A URI stands for its concept."""
    store, names = knowledge.store, knowledge.space_names(space)
    ontologies = [knowledge.general_source.name if n == GENERAL_SPACE else n for n in names]
    concepts = concepts_named(store, question.text, question.term, ontologies)
    if concepts and not question.known:
        question = ask(knowledge, concepts[0]["label"], question.language, space)
    if not concepts or context:
        _require_readable(knowledge, question, context)
    homes = [concept["ontology"] for concept in concepts if concept["ontology"] in names]
    chosen = _space_for(knowledge, question, space or (homes[0] if len(set(homes)) == 1 else None))
    vector = chosen.vectors([question.term.key], question.language, context)
    strongest = sorted(zip(vector.data.tolist(), vector.indices.tolist(), strict=True))[::-1]
    links = _stored(knowledge, question, names)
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
        f"{relation}s": _answers(
            knowledge, [link for link in links if link.relation == relation], _keys(question)
        )
        for relation in ("synonym", "antonym")
    }
