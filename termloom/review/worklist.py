"""One ranked list of everything that an editor might change in a speciality."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from graph.decisions import (
    Proposal,
    Suggestion,
    is_id,
    queued_suggestions,
    suggestion_from,
    suggestion_row,
)
from graph.server.files import replacing
from loaders.labels import search_forms
from loaders.naming import digest
from loaders.records import UNDETERMINED, Link, SenseId, base_language, term_key
from termloom.decisions.amendments import Conflict, plan
from termloom.decisions.draft import Draft
from termloom.decisions.links import ABOUT_CONCEPTS, concept_at
from termloom.errors import RequestError
from termloom.progress import stage
from termloom.review.desk import Desk

# What `--kind` selects.
KINDS = {
    "synonyms": ("label", "synonym"),
    "concepts": ("concept",),
    "duplicates": ("duplicate",),
    "opposites": ("opposite", "contrary", "antonym"),
    "related": ("related",),
    "misplaced": ("broader",),
    "correspondences": ("correspondence",),
    "mappings": ("mapping",),
    "answers": (),  # those of `match` and `place`, whatever their relation
}
_CACHE_FORMAT = 2
_RARE_VARIANT = 0.5  # the share of its link's score that such an opposite keeps


class Selection(NamedTuple):
    """Which suggestions are wanted, and with what help they are found."""

    kinds: Collection[str] = ()  # by default, all
    language: str | None = None
    least_confidence: float = 0.0
    other: str | None = None  # the speciality to map to; by default, every other
    encoder: str | None = None
    no_encoder: bool = False


def worklist(desk: Desk, selection: Selection) -> list[Suggestion]:
    """What is still undecided and would change something, surest first."""
    best: dict[tuple[str, ...], Suggestion] = {}
    wanted = selection.language and base_language(selection.language)
    for suggestion in sorted(_gather(desk, selection), key=_rank):
        language = suggestion.proposal.language
        if suggestion.confidence >= selection.least_confidence and (
            not wanted or language in ("", UNDETERMINED, wanted)
        ):
            best.setdefault(suggestion.proposal.subject, suggestion)
    opposed = _opposed_concepts(desk)
    return [
        suggestion
        for suggestion in best.values()
        if suggestion.proposal.relation != "duplicate" or _ends(suggestion.proposal) not in opposed
        if is_open(desk, suggestion.proposal)
    ]


def _ends(proposal: Proposal) -> frozenset[str]:
    return frozenset((proposal.a, proposal.b))


def _opposed_concepts(desk: Desk) -> set[frozenset[str]]:
    """Opposites look alike, and must not be offered as duplicates."""
    links = (link for link in desk.links if link.relation == "antonym")
    opposed = {frozenset((link.sense_a.id, link.sense_b.id)) for link in links}
    return opposed | {frozenset(opposition[:2]) for opposition in desk.draft.oppositions}


def _rank(suggestion: Suggestion) -> tuple[float, tuple[str, ...], str]:
    return -suggestion.confidence, suggestion.proposal.subject, suggestion.reason


def is_open(desk: Desk, proposal: Proposal) -> bool:
    if desk.has_ruled_on(proposal):
        return False
    concept = desk.draft.concepts.get(proposal.a)
    if proposal.replaces and concept and proposal.replaces not in concept.broader:
        return False  # moved since
    try:
        return plan(desk.draft, proposal) is not None
    except Conflict:
        return False


class SuggestionFinder:
    """Finds suggestions and earlier decisions by id. What must be computed is tried last."""

    def __init__(self, desks: Sequence[Desk], selection: Selection) -> None:
        self._known: dict[str, tuple[Desk, Suggestion]] = {}
        self._sources = [(desk, _at_hand(desk)) for desk in desks]
        self._sources += [(desk, _gather(desk, selection)) for desk in desks]

    def find(self, wanted: str) -> tuple[Desk, Suggestion]:
        key = wanted.strip().lower()
        while key not in self._known and self._sources and is_id(key):
            desk, suggestions = self._sources.pop(0)
            for suggestion in sorted(suggestions, key=_rank):
                self._known.setdefault(suggestion.proposal.id, (desk, suggestion))
        if key not in self._known:
            raise RequestError(f"No suggestion has the id {wanted}; `termloom suggest` lists them.")
        return self._known[key]


def _at_hand(desk: Desk) -> Iterator[Suggestion]:
    """What was accepted is found as it was accepted, so that accepting it again adds to it."""
    known = {
        d.proposal.subject: Suggestion(d.proposal, d.confidence or 0.0, d.reason)
        for d in desk.history
        if d.verdict != "undone"
    }
    waiting = [*queued_suggestions(desk.store, desk.space), *_from_links(desk)]
    for file in sorted(_cache_folder(desk).glob(f"suggestions{_CACHE_FORMAT}-*.json")):
        waiting += _read_cache(file)
    for suggestion in sorted(waiting, key=_rank, reverse=True):
        decision = desk.standing.get(suggestion.proposal.subject)
        if not decision or decision.verdict != "accepted":
            known[suggestion.proposal.subject] = suggestion
    yield from known.values()


def _gather(desk: Desk, selection: Selection) -> Iterator[Suggestion]:
    if unknown := sorted(set(selection.kinds) - KINDS.keys()):
        raise RequestError(f'"{unknown[0]}" is not a kind; use one of: {", ".join(KINDS)}.')
    kinds = selection.kinds or (["mappings"] if selection.other else KINDS)
    relations = {relation for kind in kinds for relation in KINDS[kind]}
    for suggestion in queued_suggestions(desk.store, desk.space):
        if "answers" in kinds or suggestion.proposal.relation in relations:
            yield suggestion
    yield from (s for s in _from_links(desk) if s.proposal.relation in relations)
    yield from _computed(desk, selection, relations)


def _from_links(desk: Desk) -> Iterator[Suggestion]:
    """Links as changes to the thesaurus. Those between the same meanings make one suggestion."""
    links = [link for link in desk.links if link.status == "proposed"]
    labelled = set()
    pairs = []
    for link in links:
        if proposal := _proposal_of(desk, link):
            suggestion = _suggestion_of(desk, link, proposal)
            if proposal.relation == "synonym":
                pairs.append((link, suggestion))
            else:
                labelled.add((proposal.relation, term_key(proposal.a), proposal.b))
                yield suggestion
    for link, suggestion in pairs:
        ends = ((link.a, concept_at(link, link.sense_b)), (link.b, concept_at(link, link.sense_a)))
        if not any(("label", term, concept) in labelled for term, concept in ends):
            yield suggestion


def _suggestion_of(desk: Desk, link: Link, proposal: Proposal) -> Suggestion:
    """A rare synonym may be someone's way in, but nobody wants a rare word for an opposite."""
    ends = ((link.a, link.sense_a), (link.b, link.sense_b))
    for key, sense in ends if link.relation == "antonym" else ():
        if usual := _usual_word(desk, key, sense, link.language):
            reason = f"{link.reason}; but “{key}” is a rare word for “{usual}”"
            return Suggestion(proposal, link.score * _RARE_VARIANT, reason)
    return Suggestion(proposal, link.score, link.reason)


def _usual_word(desk: Desk, key: str, sense: SenseId, language: str) -> str:
    """For a word of G alone that was never counted in use, the commonest one of its sense."""
    general = desk.knowledge.general
    if desk.speciality.find(key, language) >= 0:
        return ""
    row, meaning = general.key_row(key, language), general.sense_row(sense)
    if row < 0 or meaning < 0 or general.term_frequency[row]:
        return ""
    words = general.words_of(meaning, language).tolist()
    usual = max(words, key=lambda word: general.term_frequency[word], default=row)
    return general.term_texts[usual] if general.term_frequency[usual] else ""


def _proposal_of(desk: Desk, link: Link) -> Proposal | None:
    """None for the labels of one concept, which the thesaurus already has as synonyms."""
    first, second = (concept_at(link, sense) for sense in (link.sense_a, link.sense_b))
    a, b = desk.term_text(link.a, link.language), desk.term_text(link.b, link.language)
    pair = Proposal(link.space, link.relation, a, b, link.language, link.context, link.kind or "")
    to_concept, between_concepts = ABOUT_CONCEPTS[link.relation]
    if first and first == second:
        return pair if link.relation == "antonym" else None
    if first and second:
        lesser, greater = sorted((first, second), key=lambda uri: (desk.draft.weight(uri), uri))
        ends = (lesser, greater) if link.relation == "synonym" else sorted((first, second))
        return pair._replace(relation=between_concepts, a=ends[0], b=ends[1], language="")
    term, name, uri = (b, link.a, first) if first else (a, link.b, second)
    concept = desk.draft.concepts.get(uri or "")
    if not concept:
        return pair
    names = {term_key(form.text) for form in search_forms(concept.label(link.language))}
    # Another label may be narrower than its concept, and then so is its synonym.
    if link.relation == "synonym" and name not in {*names, term_key(concept.label(link.language))}:
        return pair._replace(a=term, b=desk.term_text(name, link.language))
    return pair._replace(relation=to_concept, a=term, b=concept.uri)


def _computed(desk: Desk, selection: Selection, relations: set[str]) -> Iterator[Suggestion]:
    """What takes seconds to find. It is kept until the speciality is learned again."""
    knowledge, space, language = desk.knowledge, desk.space, desk.wording.language

    def cached(title: str, depends_on: object, find: Callable[[], Iterable[Suggestion]]) -> Any:
        key = digest([title, language, depends_on])
        file = _cache_folder(desk) / f"suggestions{_CACHE_FORMAT}-{key}.json"
        if not file.exists():
            with stage(f"Looking for {title}"), replacing(file) as draft:
                draft.write_text(json.dumps([suggestion_row(s) for s in find()]), "utf-8")
        return _read_cache(file)

    def related() -> Iterable[Suggestion]:
        from termloom.review.related import missing_related

        return missing_related(knowledge.general, desk.undecided, language)

    def correspondences() -> Iterable[Suggestion]:
        from termloom.review.correspondences import doubtful_correspondences

        entries = knowledge.speciality(space).correspondences
        draft = Draft(desk.undecided)
        return doubtful_correspondences(knowledge.general, draft, entries, language)

    def audited(relation: str, other: str = "") -> Iterator[Suggestion]:
        from termloom.editor import audit
        from termloom.editor.encoder import EncoderChoice
        from termloom.editor.opening import open_editor

        choice = EncoderChoice(not selection.no_encoder, selection.encoder)
        index = open_editor(desk.workspace, space, language, choice).index
        if other:
            findings = audit.mappings(
                index, open_editor(desk.workspace, other, language, choice).index
            )
        else:
            finder = audit.misplaced_concepts if relation == "broader" else audit.likely_duplicates
            findings = finder(index)
        for found in findings:
            proposal = Proposal(space, relation, found.subject, found.target, other=other)
            proposal = proposal._replace(
                replaces=found.replaces, kind="exactMatch" if other else ""
            )
            yield Suggestion(proposal, found.confidence, found.reason)

    encoder = selection.no_encoder, selection.encoder
    if "related" in relations:
        yield from cached("related links", None, related)
    if "correspondence" in relations:
        yield from cached("doubtful correspondences", None, correspondences)
    if "duplicate" in relations:
        yield from cached("duplicates", encoder, partial(audited, "duplicate"))
    if "broader" in relations:
        yield from cached("misplaced concepts", encoder, partial(audited, "broader"))
    for other in _others(desk, selection) if "mapping" in relations else ():
        release = knowledge.folder(other).name
        yield from cached(
            f"mappings to {other}", (encoder, release), partial(audited, "mapping", other)
        )


def _others(desk: Desk, selection: Selection) -> list[str]:
    """The specialities to map to. By default, all others that have labels in the language."""
    if selection.other:
        if selection.other == desk.space:
            raise RequestError("--to must name another speciality.")
        return [desk.knowledge.speciality_name(selection.other)]
    return [
        name
        for name, speciality in desk.knowledge.specialities.items()
        if name != desk.space and speciality.coverage.keys() & {desk.wording.language, UNDETERMINED}
    ]


def _cache_folder(desk: Desk) -> Path:
    return desk.knowledge.folder(desk.space)


def _read_cache(file: Path) -> list[Suggestion]:
    return [suggestion_from(row) for row in json.loads(file.read_text("utf-8"))]
