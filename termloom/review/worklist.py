"""One ranked list of everything that an editor might change in a speciality."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from graph.decisions import Proposal, Subject, Suggestion, is_id, queued_suggestions
from loaders.records import UNDETERMINED, base_language
from termloom.decisions.amendments import Conflict, plan
from termloom.errors import RequestError
from termloom.review.desk import Desk
from termloom.review.suggestions.links import RELATIONS_FOUND, proposed_links
from termloom.review.suggestions.searches import Searches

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
    best: dict[Subject, Suggestion] = {}
    languages = ("", UNDETERMINED, base_language(selection.language))
    for suggestion in sorted(_gather(desk, selection), key=_rank):
        is_in_language = not selection.language or suggestion.proposal.language in languages
        if is_in_language and suggestion.confidence >= selection.least_confidence:
            best.setdefault(suggestion.proposal.subject, suggestion)
    opposed = _opposed_concepts(desk)
    return [
        suggestion
        for subject, suggestion in best.items()
        if subject.relation != "duplicate" or frozenset((subject.a, subject.b)) not in opposed
        if is_open(desk, suggestion.proposal)
    ]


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
        self._known: dict[str, Suggestion] = {}
        self._sources = [*map(_at_hand, desks), *(_gather(desk, selection) for desk in desks)]

    def find(self, wanted: str) -> Suggestion:
        key = wanted.strip().lower()
        while key not in self._known and self._sources and is_id(key):
            for suggestion in sorted(self._sources.pop(0), key=_rank):
                self._known.setdefault(suggestion.proposal.id, suggestion)
        if key not in self._known:
            raise RequestError(f"No suggestion has the id {wanted}; `termloom suggest` lists them.")
        return self._known[key]


def _gather(desk: Desk, selection: Selection) -> Iterator[Suggestion]:
    if unknown := sorted(set(selection.kinds) - KINDS.keys()):
        raise RequestError(f'"{unknown[0]}" is not a kind; use one of: {", ".join(KINDS)}.')
    kinds = selection.kinds or (["mappings"] if selection.other else KINDS)
    relations = {relation for kind in kinds for relation in KINDS[kind]}
    for suggestion in queued_suggestions(desk.store, desk.space):
        if "answers" in kinds or suggestion.proposal.relation in relations:
            yield suggestion
    if relations & RELATIONS_FOUND:
        yield from (s for s in proposed_links(desk) if s.proposal.relation in relations)
    searches = Searches(desk, selection.encoder, selection.no_encoder)
    yield from searches.find(relations, selection.other)


def _at_hand(desk: Desk) -> Iterator[Suggestion]:
    """What was accepted is found as it was accepted, so that accepting it again adds to it."""
    known = {
        d.proposal.subject: Suggestion(d.proposal, d.confidence or 0.0, d.reason)
        for d in desk.history
        if d.verdict != "undone"
    }
    queued = queued_suggestions(desk.store, desk.space)
    waiting = [*queued, *proposed_links(desk), *Searches(desk).kept()]
    for suggestion in sorted(waiting, key=_rank, reverse=True):
        subject = suggestion.proposal.subject
        decision = desk.standing.get(subject)
        if not decision or decision.verdict != "accepted":
            known[subject] = suggestion
    yield from known.values()


def _opposed_concepts(desk: Desk) -> set[frozenset[str]]:
    """Opposites look alike, and must not be offered as duplicates."""
    links = (link for link in desk.links if link.relation == "antonym")
    opposed = {frozenset((link.sense_a.id, link.sense_b.id)) for link in links}
    return opposed | {frozenset((entry.a, entry.b)) for entry in desk.draft.oppositions}


def _rank(suggestion: Suggestion) -> tuple[float, Subject, str]:
    return -suggestion.confidence, suggestion.proposal.subject, suggestion.reason
