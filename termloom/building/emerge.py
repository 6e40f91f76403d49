"""Find the links that the current vectors give, and make them the graph's."""

from collections.abc import Callable
from typing import NamedTuple

from graph.decisions import Decision, standing_decisions
from graph.links import LinkChange, count_links, read_links, sync_links
from graph.sources import Source, changing, general_source, read_sources
from graph.store import Store
from loaders.records import GENERAL_SPACE, Link
from termloom.building.learn import Learned
from termloom.corpus.join import corpus_neighbours
from termloom.decisions import decide_links
from termloom.model.general import General
from termloom.model.speciality import Speciality
from termloom.progress import stage
from termloom.workspace import Workspace
from termloom.workspace.fingerprints import code_digest, digest
from termloom.workspace.inputs import SpecialityInputs


class _Search(NamedTuple):
    """The links of one space, not yet sought."""

    source: Source
    space: str
    key: str  # a digest of all that they follow from
    decisions: list[Decision]
    find: Callable[[], list[Link]]


def emerge(workspace: Workspace, learned: Learned, run: int, everything: bool) -> list[LinkChange]:
    """Links for each speciality; with `everything`, or once it was asked for, for G's words too."""
    store = workspace.store
    searches = [_in_speciality(workspace, learned.general, *pair) for pair in learned.specialities]
    general = general_source(read_sources(store))
    if everything or general.emerged or general.unfinished == "emerge":
        searches.append(_in_general(store, general, learned))
    counts = count_links(store)
    changes = []
    for search in searches:
        # The number of links is recorded too, so that one deleted in Cypher is sought again.
        if search.source.emerged != f"{search.key}-{counts[search.space].total}":
            changes += _carry_out(store, search, run)
    return changes


def _in_speciality(
    workspace: Workspace, general: General, inputs: SpecialityInputs, speciality: Speciality
) -> _Search:
    neighbours = corpus_neighbours(workspace.store, speciality.terms)
    key = digest(inputs.key, inputs.decisions, sorted(neighbours.items()), code_digest("links"))

    def find() -> list[Link]:
        from termloom.model import emergence

        memo = inputs.memo(workspace.cache)
        return emergence.emerge(
            general, speciality, inputs.thesaurus, inputs.glossaries, neighbours, memo
        )

    return _Search(inputs.source, speciality.name, key, inputs.decisions, find)


def _in_general(store: Store, source: Source, learned: Learned) -> _Search:
    decisions = standing_decisions(store, GENERAL_SPACE)
    key = digest(learned.general_key, decisions, code_digest("links"))

    def find() -> list[Link]:
        from termloom.model.pairs import general_links

        return general_links(learned.general)

    return _Search(source, GENERAL_SPACE, key, decisions, find)


def _carry_out(store: Store, search: _Search, run: int) -> list[LinkChange]:
    name = search.source.name
    with stage(f"Finding the links of {name}"):
        found = search.find()
    old = read_links(store, search.space)
    links = _decided(old, found, search.decisions)
    emerged = f"{search.key}-{len({link.identity for link in links})}"
    with stage(f"Writing the links of {name}"), changing(store, name, emerged=emerged):
        return sync_links(store, old, links, run)


def _decided(old: list[Link], links: list[Link], decisions: list[Decision]) -> list[Link]:
    """A link accepted in Cypher is kept by its edge alone, so that edge joins the new links."""
    accepted = {link.identity: link for link in old if link.status == "accepted"}
    proposed = {link.identity: link for link in links}
    kept = [
        link._replace(status="proposed") for key, link in accepted.items() if key not in proposed
    ]
    return [
        link
        for link in decide_links([*links, *kept], decisions)
        if link.status == "accepted" or link.identity in proposed
    ]
