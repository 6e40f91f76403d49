"""Find the links that the current vectors give, and make them the graph's."""

from graph.decisions import Decision, standing_decisions
from graph.links import LinkChange, count_links, read_links, sync_links
from graph.sources import Source, changing, read_sources
from loaders.records import GENERAL_SPACE, Link
from termloom.building.learn import Learned
from termloom.corpus.join import corpus_neighbours
from termloom.decisions import decide_links
from termloom.progress import stage
from termloom.workspace import Workspace
from termloom.workspace.fingerprints import code_digest, digest


def emerge(workspace: Workspace, learned: Learned, run: int, everything: bool) -> list[LinkChange]:
    """Links for each speciality; with `everything`, or once it was asked for, for G's words too."""
    store, general = workspace.store, learned.general
    changes: list[LinkChange] = []
    counts = count_links(store)

    # The number of links is recorded too, so that one deleted in Cypher is sought again.
    def is_current(source: Source, space: str, key: str) -> bool:
        return source.emerged == f"{key}-{counts[space].total}"

    def write(
        name: str, space: str, key: str, found: list[Link], decisions: list[Decision]
    ) -> None:
        old = read_links(store, space)
        links = _decided(old, found, decisions)
        emerged = f"{key}-{len({link[:6] for link in links})}"
        with stage(f"Writing the links of {name}"), changing(store, name, emerged=emerged):
            changes.extend(sync_links(store, old, links, run))

    for inputs, speciality in learned.specialities:
        name, thesaurus = speciality.name, inputs.thesaurus
        neighbours = corpus_neighbours(store, speciality.terms)
        key = digest(inputs.key, inputs.decisions, sorted(neighbours.items()), code_digest("links"))
        if is_current(inputs.source, name, key):
            continue
        from termloom.model import emergence

        memo = inputs.memo(workspace.cache)
        with stage(f"Finding the links of {name}"):
            links = emergence.emerge(
                general, speciality, thesaurus, inputs.glossaries, neighbours, memo
            )
        write(name, name, key, links, inputs.decisions)

    source = read_sources(store)[general.name]
    decisions = standing_decisions(store, GENERAL_SPACE)
    key = digest(learned.general_key, decisions, code_digest("links"))
    wanted = everything or source.emerged or source.unfinished == "emerge"
    if wanted and not is_current(source, GENERAL_SPACE, key):
        from termloom.model.pairs import general_links

        with stage("Finding the links of the general lexicon"):
            links = general_links(general)
        write(source.name, GENERAL_SPACE, key, links, decisions)
    return changes


def _decided(old: list[Link], links: list[Link], decisions: list[Decision]) -> list[Link]:
    """A link accepted in Cypher is kept by its edge alone, so that edge joins the new links."""
    accepted = {link[:6]: link for link in old if link.status == "accepted"}
    proposed = {link[:6]: link for link in links}
    kept = [
        link._replace(status="proposed") for key, link in accepted.items() if key not in proposed
    ]
    return [
        link
        for link in decide_links([*links, *kept], decisions)
        if link.status == "accepted" or link[:6] in proposed
    ]
