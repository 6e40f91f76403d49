"""A term's synonyms or antonyms: the stored links, or else those that the models give."""

from __future__ import annotations

from typing import Literal

from graph.decisions import standing_decisions
from graph.links import read_links
from graph.store import Row
from graph.terms import written
from loaders.records import GENERAL_SPACE, Link, Term
from termloom.decisions import decide_links
from termloom.workflows.lookup.questions import Question, open_space, require_readable
from termloom.workspace.knowledge import Knowledge

Relation = Literal["synonym", "antonym"]

_GENERAL_CANDIDATES = 100
_LINK_FIELDS = ("language", "space", "context", "kind", "status", "because", "reason")
# The cosines between which a speciality's sense goes from not fitting a context to fitting it.
_NO_FIT, _FULL_FIT = 0.3, 0.7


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
    require_readable(knowledge, question, context)
    names = knowledge.space_names(space)
    specialities = [name for name in names if name != GENERAL_SPACE]
    keys = question.keys

    def wanted(links: list[Link]) -> list[Link]:
        return [
            link
            for link in links
            if link.relation == relation
            and link.score >= least
            and kind in (None, "global", link.kind)
        ]

    links = [] if context else wanted(stored_links(knowledge, question, specialities))
    if GENERAL_SPACE in names and (space or context or not links):
        links += wanted(_in_general(knowledge, relation, question, context))
    for name in specialities:
        answered = any(space is None or link.space == name for link in links)
        if context or not answered:
            links += wanted(_in_speciality(knowledge, name, relation, question, context, names))
    return answers(knowledge, links, keys)


def stored_links(knowledge: Knowledge, question: Question, spaces: list[str]) -> list[Link]:
    links = read_links(knowledge.store, None, question.keys)
    return [link for link in links if link.space in spaces and link.language == question.language]


def _in_general(
    knowledge: Knowledge, relation: Relation, question: Question, context: str | None
) -> list[Link]:
    from termloom.model.pairs.lookup import related_words

    key, language = question.term
    links = (
        related_words(knowledge.general, relation, key, language, context, top=_GENERAL_CANDIDATES)
        or []
    )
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
    return min(max((cosine - _NO_FIT) / (_FULL_FIT - _NO_FIT), 0.0), 1.0)


def _decided(knowledge: Knowledge, space: str, links: list[Link]) -> list[Link]:
    asked = {link.identity for link in links}
    decided = decide_links(links, standing_decisions(knowledge.store, space))
    return [link for link in decided if link.identity in asked]


def answers(knowledge: Knowledge, links: list[Link], keys: set[str]) -> list[Row]:
    """The other end of each link; a term is given once, by its best link."""
    best: dict[Term, Link] = {}
    for link in sorted(links, key=lambda link: (-link.score, link.identity)):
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
