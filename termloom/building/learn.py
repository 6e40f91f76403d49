"""Compute vectors from what the graph holds, and write back those that have changed."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from graph.schema import Node
from graph.shapes import Subgraph, concept_nodes, thesaurus_subgraph
from graph.sources import Source, changing, general_source, read_sources
from graph.store import Store
from graph.writing.amendments import amend
from graph.writing.nodes import StoredNodes
from graph.writing.vector_properties import demote_terms, write_vectors
from graph.writing.writer import Writer
from loaders.records import Thesaurus
from termloom.building.proposals import general_proposals, speciality_proposals
from termloom.building.stored_vectors import (
    general_concept_table,
    general_lexicon_tables,
    general_term_table,
    speciality_tables,
    speciality_term_table,
)
from termloom.corpus.join import refresh_vectors
from termloom.errors import RequestError
from termloom.model.general import General
from termloom.model.speciality import Speciality
from termloom.progress import log, stage
from termloom.workspace import Workspace
from termloom.workspace.cache import (
    cached_general,
    derived_folder,
    discard,
    memo_folder,
    prune_specialities,
)
from termloom.workspace.fingerprints import model_key
from termloom.workspace.inputs import GeneralInputs, SpecialityInputs


@dataclass
class Learned:
    general: General
    general_key: str
    specialities: list[tuple[SpecialityInputs, Speciality]]


def learn(workspace: Workspace, without: str = "") -> Learned:
    """Bring every vector up to date. The caller holds a run, and the graph holds a G.

    `without` names a source that has been emptied and is about to go.
    """
    sources = {name: s for name, s in read_sources(workspace.store).items() if name != without}
    _require_whole(sources.values())
    general, key = _learn_general(workspace, sources)
    learned = Learned(general, key, [])
    for source in sources.values():
        if source.kind == "speciality":
            with stage(f"Reading {source.name} from the graph"):
                inputs = SpecialityInputs.read(workspace, source, sources, key)
            learned.specialities.append((inputs, inputs.model(general, workspace.cache)))
    _write_specialities(workspace, learned, terms_may_go=bool(without))
    write_vectors(StoredNodes(workspace.store), general_concept_table(general))
    kept = {inputs.key for inputs, _ in learned.specialities}
    memos = {
        memo_folder(workspace.cache, model.name, key).name for _, model in learned.specialities
    }
    prune_specialities(workspace.cache, kept | memos)
    return learned


def _require_whole(sources: Iterable[Source]) -> None:
    for source in sources:
        if source.unfinished not in ("", "learn", "emerge"):
            raise RequestError(
                f"`termloom {source.unfinished}` was stopped halfway through {source.name}; "
                "give that command again."
            )


def _learn_general(workspace: Workspace, sources: Mapping[str, Source]) -> tuple[General, str]:
    store, source = workspace.store, general_source(sources)
    key = model_key(source.learned, "general")
    if workspace.snapshots.vouch_for(source, key) and (kept := cached_general(key)):
        return kept, key

    inputs = GeneralInputs.read(store, source, sources)
    if not inputs.thesaurus.concepts:
        raise RequestError(f"The general thesaurus {source.name} has no concepts.")
    workspace.snapshots.note(source, inputs.key)
    general = inputs.model()
    if inputs.key != source.learned:
        with stage("Writing the general vectors"), changing(store, source.name, learned=inputs.key):
            writer = Writer(store)
            writer.sync(general_proposals(general))
            for table in general_lexicon_tables(general):
                write_vectors(writer.nodes, table)
            refresh_vectors(store, general)
    return general, inputs.key


def _write_specialities(workspace: Workspace, learned: Learned, terms_may_go: bool) -> None:
    """All that changed stay unfinished until the terms, which they share, are written too."""
    store, general = workspace.store, learned.general
    # After an edit in Cypher, the same inputs may lie on new nodes, which have no vectors.
    changed = [
        (inputs, speciality)
        for inputs, speciality in learned.specialities
        if not workspace.snapshots.vouch_for(inputs.source, inputs.key)
    ]
    for inputs, _ in changed:
        workspace.snapshots.note(inputs.source, inputs.key)
        discard(derived_folder(workspace.cache, inputs.key))
    if not changed and not terms_may_go:
        return
    with ExitStack() as unfinished:
        for inputs, speciality in changed:
            for notice in (*inputs.thesaurus.notices, *speciality.notices):
                log.warning("%s", notice)
            unfinished.enter_context(changing(store, speciality.name, learned=inputs.key))
        with stage("Writing the vectors"):
            concepts = concept_nodes(general.name, general.concept_uris)
            for inputs, _ in changed:
                _amend(store, inputs, concepts)
            writer = Writer(store)
            stored_terms = writer.nodes.speciality_terms()
            for inputs, speciality in changed:
                writer.sync(speciality_proposals(inputs, speciality, concepts), speciality.name)
                for table in speciality_tables(speciality):
                    write_vectors(writer.nodes, table)
            models = [model for _, model in learned.specialities]
            _write_terms(writer.nodes, stored_terms, general, models)


def _amend(store: Store, inputs: SpecialityInputs, general: Mapping[str, Node]) -> None:
    """Show the thesaurus in the graph as the editor's decisions have left it."""

    def shown(thesaurus: Thesaurus) -> Subgraph:
        # A rejected correspondence has its Decision, and needs no edge.
        kept = [entry for entry in thesaurus.correspondences if entry.weight]
        thesaurus = replace(thesaurus, correspondences=kept)
        return thesaurus_subgraph(thesaurus, "speciality", inputs.source.language, general)

    if inputs.decisions:
        amend(store, shown(inputs.stated), shown(inputs.thesaurus))
    else:
        nothing = shown(Thesaurus(inputs.source.name))
        amend(store, nothing, nothing)


def _write_terms(
    stored: StoredNodes, before: Sequence[Node], general: General, models: Sequence[Speciality]
) -> None:
    table = speciality_term_table(general, models)
    former = sorted(set(before).difference(table.nodes))
    if former:
        # In this order, an interruption leaves them marked, to be found again.
        defined = general_term_table(general, former)
        write_vectors(stored, defined)
        demote_terms(stored, defined.nodes, keep_vectors=True)
        demote_terms(stored, sorted(set(former).difference(defined.nodes)), keep_vectors=False)
    write_vectors(stored, table, also_label="SpecialityTerm")
    if former:
        refresh_vectors(stored.store, general)
