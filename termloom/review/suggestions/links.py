"""Emergent links as changes to the thesaurus."""

from collections.abc import Iterator

from graph.decisions import Proposal, Suggestion
from loaders.labels import search_forms
from loaders.records import Link, SenseId, term_key
from termloom.decisions.links import ABOUT_CONCEPTS, concept_at
from termloom.review.desk import Desk

RELATIONS_FOUND = {*ABOUT_CONCEPTS, *(name for about in ABOUT_CONCEPTS.values() for name in about)}
_RARE_VARIANT = 0.5  # the share of its link's score that such an opposite keeps


def proposed_links(desk: Desk) -> Iterator[Suggestion]:
    """A pair of synonyms is left out if one is offered as a label of the other's concept."""
    found = [
        (link, proposal)
        for link in desk.links
        if link.status == "proposed" and (proposal := _proposal(desk, link))
    ]
    labels = {(term_key(p.a), p.b) for _, p in found if p.relation == "label"}
    for link, proposal in found:
        as_labels = (
            (link.a, concept_at(link, link.sense_b)),
            (link.b, concept_at(link, link.sense_a)),
        )
        if proposal.relation != "synonym" or labels.isdisjoint(as_labels):
            yield _suggestion(desk, link, proposal)


def _proposal(desk: Desk, link: Link) -> Proposal | None:
    """None for the labels of one concept, which the thesaurus already has as synonyms."""
    first, second = concept_at(link, link.sense_a), concept_at(link, link.sense_b)
    is_synonym = link.relation == "synonym"
    if first and first == second and is_synonym:
        return None
    a, b = desk.term_text(link.a, link.language), desk.term_text(link.b, link.language)
    pair = Proposal(link.space, link.relation, a, b, link.language, link.context, link.kind or "")
    about = ABOUT_CONCEPTS[link.relation]
    if first and second:
        if first == second:
            return pair
        # A duplicate is merged into the concept of which the thesaurus says more.
        weight = desk.draft.weight if is_synonym else lambda _: 0
        a, b = sorted((first, second), key=lambda uri: (weight(uri), uri))
        return pair._replace(relation=about.both_ends, a=a, b=b, language="")

    term, label, uri = (b, link.a, first) if first else (a, link.b, second)
    if not (concept := desk.draft.concepts.get(uri or "")):
        return pair
    name = concept.label(link.language)
    names = {term_key(name), *(term_key(form.text) for form in search_forms(name))}
    # Another label may be narrower than its concept, and then so is its synonym.
    if is_synonym and label not in names:
        return pair._replace(a=term, b=desk.term_text(label, link.language))
    return pair._replace(relation=about.one_end, a=term, b=concept.uri)


def _suggestion(desk: Desk, link: Link, proposal: Proposal) -> Suggestion:
    """A rare synonym may be someone's way in, but nobody wants a rare word for an opposite."""
    if link.relation == "antonym":
        for key, sense in ((link.a, link.sense_a), (link.b, link.sense_b)):
            if usual := _usual_word(desk, key, sense, link.language):
                reason = f"{link.reason}; but “{key}” is a rare word for “{usual}”"
                return Suggestion(proposal, link.score * _RARE_VARIANT, reason)
    return Suggestion(proposal, link.score, link.reason)


def _usual_word(desk: Desk, key: str, sense: SenseId, language: str) -> str:
    """For a word of G alone that was never counted in use, the commonest one of its sense."""
    if desk.own_text(key, language):
        return ""
    general = desk.knowledge.general
    row = general.key_row(key, language)
    if row < 0 or general.term_frequency[row] or (meaning := general.sense_row(sense)) < 0:
        return ""
    words = general.words_of(meaning, language).tolist()
    usual = max(words, key=lambda word: general.term_frequency[word], default=row)
    return general.term_texts[usual] if general.term_frequency[usual] else ""
