"""What decisions do to emergent links."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from graph.decisions import Decision, Proposal
from loaders.records import UNDETERMINED, Link, SenseId


class AboutConcepts(NamedTuple):
    """What a link says when one of its ends is a concept, and when both are."""

    one_end: str
    both_ends: str


ABOUT_CONCEPTS = {
    "synonym": AboutConcepts("label", "duplicate"),
    "antonym": AboutConcepts("contrary", "opposite"),
}


def concept_at(link: Link, sense: SenseId) -> str | None:
    """The URI of the speciality concept at one end, if that end is a concept's reading."""
    return sense.id if sense.source == link.space else None


def proposals_behind(link: Link) -> Iterator[Proposal]:
    """Every proposal whose verdict is also one on `link`.

    A verdict on a concept holds for all its labels: once "levy" is refused as a name of Tax, it is
    not offered again beside "taxation".
    """
    first, second = concept_at(link, link.sense_a), concept_at(link, link.sense_b)
    about = ABOUT_CONCEPTS[link.relation]
    for language in (link.language, UNDETERMINED):
        pair = Proposal(link.space, link.relation, link.a, link.b, language, link.context)
        yield pair
        for term, concept in ((link.a, second), (link.b, first)):
            if concept:
                yield pair._replace(relation=about.one_end, a=term, b=concept)
    if first and second and first != second:
        yield Proposal(link.space, about.both_ends, first, second, context=link.context)


def decide_links(links: Iterable[Link], decisions: Sequence[Decision]) -> list[Link]:
    """Drop the rejected links and mark the accepted ones, which stay even if no longer proposed.

    `decisions` are the standing ones, oldest first; where two bear on a link, the later wins. A
    rejection that names no context holds in every context.
    """
    if not decisions:
        return [link._replace(status="proposed") for link in links]
    rank = {decision.proposal.subject: i for i, decision in enumerate(decisions)}
    candidates = {
        link.identity: link
        for decision in decisions
        if decision.verdict == "accepted"
        for link in decision.links
    }
    candidates.update((link.identity, link) for link in links)

    decided = []
    for link in candidates.values():
        subjects = [proposal.subject for proposal in proposals_behind(link)]
        ranks = [rank[subject] for subject in subjects if subject in rank]
        if link.context:
            anywhere = (rank.get(subject._replace(context="")) for subject in subjects)
            ranks += [i for i in anywhere if i is not None and decisions[i].verdict == "rejected"]
        if not ranks:
            decided.append(link._replace(status="proposed"))
        elif decisions[max(ranks)].verdict == "accepted":
            decided.append(link._replace(status="accepted"))
    return decided
