"""From a speciality and its decisions to the rules for a search engine."""

from collections.abc import Iterator, Sequence

from graph.decisions import Proposal
from loaders.files.source import decode
from loaders.records import UNDETERMINED, Label, Link, Thesaurus, base_language, term_key
from loaders.thesaurus.solr import parse_rules, rule_uris
from termloom.decisions.draft import labels_in
from termloom.export.synonyms.rules import (
    OPPOSITE,
    REJECTED,
    Evidence,
    Pair,
    Rule,
    RuleBook,
    pair_key,
)
from termloom.model.emergence import classify_labels
from termloom.model.general import General
from termloom.model.text.grammar import grammar
from termloom.model.text.words import base_forms
from termloom.review.desk import Desk


def rule_book(desk: Desk, links: Sequence[Link], loaded: Thesaurus | None) -> RuleBook:
    """The rules of the desk's language.

    `links` are the proposed ones that the user asked for. `loaded` is the synonym file that the
    speciality was loaded from, if any: its rules stand, and only what is new is added to them.
    """
    language, thesaurus = desk.language, desk.draft.thesaurus()
    general = desk.knowledge.general
    classes, apart = _classes(desk, thesaurus), _kept_apart(desk, thesaurus)
    evidence = Evidence(classes, lambda word: is_common_word(general, word, language), apart)
    book = RuleBook(thesaurus, language, evidence)
    pairs = [
        Pair(desk.term_text(link.a, language), desk.term_text(link.b, language), link.context)
        for link in links
        if link.relation == "synonym" and link.language in (language, UNDETERMINED)
    ]
    for proposal in _decided(desk, "accepted"):
        if proposal.relation == "synonym" or (proposal.relation == "label" and proposal.context):
            target = desk.wording.target(proposal)
            pairs.append(Pair(proposal.a, target, proposal.context, accepted=True))
    if loaded:
        _extend_source(book, loaded, pairs)
    else:
        book.add_concepts(book.concepts)
        book.add_pairs(pairs)
    return book


def _decided(desk: Desk, verdict: str) -> Iterator[Proposal]:
    for decision in desk.standing.values():
        language = base_language(decision.proposal.language)
        if decision.verdict == verdict and language in (desk.language, UNDETERMINED):
            yield decision.proposal


def _classes(desk: Desk, thesaurus: Thesaurus) -> dict[tuple[str, Label], str]:
    """What each label is to its concept. An editor's word overrules the model's."""
    language = desk.language
    memo = desk.knowledge.memo(desk.speciality.name)
    found = classify_labels(desk.knowledge.general, desk.speciality, thesaurus, language, memo)
    classes = {key: "opposite" if c.opposites else str(c.relation) for key, c in found.items()}

    def overrule(uri: str, text: str, verdict: str) -> None:
        if concept := desk.draft.live(uri):
            for label in labels_in(concept, language):
                if term_key(label.text) == term_key(text):
                    classes[concept.uri, label] = verdict

    for proposal in _decided(desk, "accepted"):
        if proposal.relation == "label" and not proposal.context:
            kind = "narrower" if proposal.kind == "narrower" else "equivalent"
            overrule(proposal.b, proposal.a, kind)
        elif proposal.relation == "duplicate":
            overrule(proposal.b, desk.wording.subject(proposal), "equivalent")
    for proposal in _decided(desk, "rejected"):
        if proposal.relation == "label" and not proposal.context:
            overrule(proposal.b, proposal.a, "rejected")
    return classes


def _kept_apart(desk: Desk, thesaurus: Thesaurus) -> dict[frozenset[str], str]:
    """The pairs that must not share a rule. For that, a proposed antonym is evidence enough."""
    language = desk.language

    def names(end: str) -> list[str]:
        concept = desk.draft.concepts.get(end)
        return [label.text for label in labels_in(concept, language)] if concept else [end]

    apart = {
        pair_key(link.a, link.b): OPPOSITE
        for link in desk.links
        if link.relation == "antonym" and link.language in (language, UNDETERMINED)
    }
    for proposal in _decided(desk, "accepted"):
        if proposal.relation == "synonym":
            apart.pop(pair_key(proposal.a, proposal.b), None)
    for entry in thesaurus.oppositions:
        apart |= {pair_key(x, y): OPPOSITE for x in names(entry.a) for y in names(entry.b)}
    for proposal in _decided(desk, "rejected"):
        if proposal.relation == "synonym" and not proposal.context:
            apart[pair_key(proposal.a, proposal.b)] = REJECTED
    return {pair: reason for pair, reason in apart.items() if len(pair) == 2}


def _extend_source(book: RuleBook, stated: Thesaurus, pairs: list[Pair]) -> None:
    """A new label is joined to the terms that its concept's rules lead to."""
    source = decode(stated.source, stated.name)
    rules = [rule for rule in parse_rules(source, stated.name) if rule.terms]
    uris = rule_uris(rules, stated.name)
    outputs = {uris[rule.line]: rule.targets or rule.terms for rule in rules}
    known = {concept.uri: {label.text for label in concept.labels} for concept in stated.concepts}
    book.add_concepts(concept for concept in book.concepts if concept.uri not in known)
    for concept in (concept for concept in book.concepts if concept.uri in outputs):
        for label in labels_in(concept, book.language):
            if label.text not in known[concept.uri]:
                book.add_newcomer(concept, label, outputs[concept.uri])
    book.add_pairs(pairs, known=[Rule(rule.terms, rule.targets) for rule in rules])


def is_common_word(general: General, word: str, language: str) -> bool:
    """Whether a string in lower case is an everyday word, or a form of one ("aids")."""
    if word in grammar(language).function_words:
        return True
    for form in base_forms(word, language):
        row = general.key_row(form.lower(), language)
        if row >= 0 and general.term_texts[row].islower():
            return True
    return language not in general.languages and _is_in_word_list(word, language)


def _is_in_word_list(word: str, language: str) -> bool:
    import simplemma

    try:
        return (
            simplemma.is_known(word, language) and not simplemma.lemmatize(word, language).isupper()
        )
    except ValueError:  # it has no list for this language
        return False
