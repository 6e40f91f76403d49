"""What an acceptance changes in a thesaurus.

No amendment may bring in a fault: a cycle, a redundant parent, a related link along the hierarchy
or a label on two concepts. So a change is planned first, which touches nothing, and then made.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from graph.decisions import Decision, Proposal
from loaders.records import (
    UNDETERMINED,
    Concept,
    Correspondence,
    Label,
    LabelKind,
    Note,
    Opposition,
    OppositionKind,
    Term,
    Thesaurus,
    base_language,
    clean_text,
)
from termloom.decisions.draft import Draft, are_related
from termloom.errors import RequestError

OPPOSITION_KINDS: dict[str, OppositionKind] = {kind: kind for kind in get_args(OppositionKind)}

Change = Callable[[], None]


class Conflict(RequestError):
    """The thesaurus cannot take a change. The message says why."""


def apply_decisions(thesaurus: Thesaurus, decisions: Sequence[Decision]) -> Thesaurus:
    """The thesaurus as amended by its standing decisions, taken oldest first.

    A decision that no longer fits, say after a new release, is passed over with a notice. A
    rejected correspondence comes out with weight 0, which keeps it from being proposed again.
    """
    if not decisions:
        return thesaurus
    draft = Draft(thesaurus)
    return draft.thesaurus(replay(draft, decisions))


def amends(decision: Decision) -> bool:
    """Whether a decision can change a thesaurus."""
    is_of_correspondence = decision.proposal.relation == "correspondence"
    return decision.verdict == "accepted" or (
        decision.verdict == "rejected" and is_of_correspondence
    )


def replay(draft: Draft, decisions: Sequence[Decision]) -> list[str]:
    """Amend `draft`; return a notice for each decision that could not be applied."""
    notices = []
    for decision in decisions:
        proposal = decision.proposal
        if proposal.space != draft.original.name or not amends(decision):
            continue
        try:
            if decision.verdict == "rejected":
                draft.correspond(Correspondence(_live(draft, proposal.a).uri, proposal.b, 0.0))
            elif change := plan(draft, proposal):
                change()
        except Conflict as conflict:
            notices.append(f"Decision {proposal.id} is kept but not applied: {conflict}")
    return notices


def plan(draft: Draft, proposal: Proposal) -> Change | None:
    """What accepting `proposal` would do: None if the thesaurus says so already.

    Raises Conflict if the thesaurus cannot take it.
    """
    return _PLANS[proposal.relation](draft, proposal)


def _live(draft: Draft, uri: str) -> Concept:
    if concept := draft.live(uri):
        return concept
    raise Conflict(f"{uri} is not a concept in use in {draft.original.name}.")


def _two_concepts(draft: Draft, proposal: Proposal) -> tuple[Concept, Concept]:
    first, second = _live(draft, proposal.a), _live(draft, proposal.b)
    if first is second:
        raise Conflict(f'Both ends are the concept "{first.label()}".')
    return first, second


def _tag(beside: Concept, language: str) -> str:
    """The tag that the thesaurus itself uses for `language`: with its region, or none at all."""
    tags = sorted({label.language for label in beside.labels})
    if language in tags:
        return language
    if tags == [UNDETERMINED]:
        return UNDETERMINED
    return next((tag for tag in tags if base_language(tag) == language), language)


def _refuse_taken(draft: Draft, text: str, language: str) -> None:
    if bearers := draft.named(text, language):
        raise Conflict(f'"{text}" is already a label of "{bearers[0].label(language)}".')


def _no_change() -> None:
    """The decision itself is the record; exports read it from there."""


def _plan_label(draft: Draft, proposal: Proposal) -> Change | None:
    concept = _live(draft, proposal.b)
    if any(bearer is concept for bearer in draft.named(proposal.a, proposal.language)):
        return None
    if proposal.context:  # a label would hold everywhere
        return _no_change
    _refuse_taken(draft, proposal.a, proposal.language)
    if concept.heading:
        raise Conflict(f'"{concept.label()}" is a heading, which takes no further labels.')
    kind: LabelKind = "hidden" if proposal.kind == "hidden" else "alternative"
    label = Label(clean_text(proposal.a), _tag(concept, proposal.language), kind)
    return partial(draft.add_label, concept, label)


def _plan_synonym(draft: Draft, proposal: Proposal) -> Change | None:
    """Two terms give a new label when just one of them names a concept."""
    for term, known in ((proposal.a, proposal.b), (proposal.b, proposal.a)):
        bearers = [c for c in draft.named(known, proposal.language) if not c.heading]
        if len(bearers) == 1 and not draft.named(term, proposal.language):
            return _plan_label(draft, proposal._replace(a=term, b=bearers[0].uri))
    return _no_change


def _plan_concept(draft: Draft, proposal: Proposal) -> Change | None:
    parent = _live(draft, proposal.b)
    uri = proposal.uri or draft.mint_uri(Term.of(proposal.a, proposal.language))
    bearers = draft.named(proposal.a, proposal.language)
    if any(parent.uri in draft.ancestors(bearer.uri) for bearer in bearers):
        return None  # published since, perhaps under a URI of the publisher's own
    if any(bearer.uri == uri for bearer in bearers):
        return _plan_move(draft, proposal._replace(a=uri))

    tag = _tag(parent, proposal.language)
    labels = {tag: proposal.a}
    for translation in proposal.translations:
        language, _, text = translation.partition("=")
        labels.setdefault(_tag(parent, language), text)
    for language, text in labels.items():
        _refuse_taken(draft, text, language)
    if uri in draft.concepts:
        raise Conflict(f'{uri} is already the URI of "{draft.concepts[uri].label()}".')

    def add() -> None:
        concept = Concept(
            uri,
            labels=[Label(clean_text(text), language) for language, text in labels.items()],
            notes=[Note(proposal.definition, tag)] if proposal.definition else [],
            schemes=list(parent.schemes),
        )
        draft.add(concept)
        for above in (parent, *map(draft.live, proposal.categories)):
            if above:
                draft.hang(concept, above.uri)

    return add


def _plan_move(draft: Draft, proposal: Proposal) -> Change | None:
    concept, parent = _two_concepts(draft, proposal)
    if concept.uri in draft.ancestors(parent.uri):
        raise Conflict(f'"{parent.label()}" lies under "{concept.label()}": that makes a cycle.')
    leaves = proposal.replaces in concept.broader and proposal.replaces != parent.uri
    if not leaves and parent.uri in draft.ancestors(concept.uri):
        return None
    left = draft.concepts.get(proposal.replaces) if leaves else None
    if left and not (left.broader or left.related) and len(draft.children(left.uri)) == 1:
        raise Conflict(f'That would leave "{left.label()}" an orphan; give it a place first.')

    def move() -> None:
        if leaves:
            draft.drop_parent(concept, proposal.replaces)
        draft.hang(concept, parent.uri)

    return move


def _plan_related(draft: Draft, proposal: Proposal) -> Change | None:
    first, second = _two_concepts(draft, proposal)
    if are_related(first, second):
        return None
    if draft.in_line(first.uri, second.uri):
        raise Conflict(f'The hierarchy already joins "{first.label()}" and "{second.label()}".')
    return partial(draft.relate, first, second)


def _plan_merge(draft: Draft, proposal: Proposal) -> Change | None:
    retired, kept = _live(draft, proposal.a), _live(draft, proposal.b)
    if retired is kept:
        return None
    if retired.heading != kept.heading:
        raise Conflict("A heading and a subject cannot be merged.")
    return partial(draft.merge, retired, kept)


def _plan_opposite(draft: Draft, proposal: Proposal) -> Change | None:
    first, second = _two_concepts(draft, proposal)
    return _plan_opposition(draft, proposal._replace(a=first.uri, b=second.uri))


def _plan_contrary(draft: Draft, proposal: Proposal) -> Change | None:
    return _plan_opposition(draft, proposal._replace(b=_live(draft, proposal.b).uri))


def _plan_opposition(draft: Draft, proposal: Proposal) -> Change | None:
    a, b = sorted((proposal.a, proposal.b))
    opposition = Opposition(a, b, OPPOSITION_KINDS.get(proposal.kind, "global"), proposal.context)
    return None if draft.states_opposition(opposition) else partial(draft.oppose, opposition)


def _plan_correspondence(draft: Draft, proposal: Proposal) -> Change:
    """Accepting one that is stated already confirms it, with the weight that it has."""
    entry = Correspondence(_live(draft, proposal.a).uri, proposal.b)
    return _no_change if draft.states_correspondence(entry) else partial(draft.correspond, entry)


def _plan_mapping(draft: Draft, proposal: Proposal) -> Change:
    _live(draft, proposal.a)
    return _no_change


_PLANS: dict[str, Callable[[Draft, Proposal], Change | None]] = {
    "label": _plan_label,
    "concept": _plan_concept,
    "contrary": _plan_contrary,
    "synonym": _plan_synonym,
    "antonym": _plan_opposition,
    "duplicate": _plan_merge,
    "opposite": _plan_opposite,
    "related": _plan_related,
    "broader": _plan_move,
    "correspondence": _plan_correspondence,
    "mapping": _plan_mapping,
}
