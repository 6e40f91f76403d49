"""`corpus build`, `corpus remove` and `extract PATH...` in a workspace."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from graph.corpus import delete_corpus
from graph.sources import read_sources
from graph.store import Row
from loaders.files.source import whereabouts
from loaders.records import UNDETERMINED
from loaders.texts.corpus import corpus_files
from termloom.corpus.join import infer_vectors, refresh_vectors
from termloom.corpus.lookup import open_corpus
from termloom.corpus.stored import store_corpus
from termloom.corpus.thesaurus.settings import Settings
from termloom.progress import log, stage
from termloom.workspace import Workspace
from termloom.workspace.knowledge import Knowledge


def build_corpus(
    workspace: Workspace,
    paths: Sequence[Path],
    settings: Settings,
    name: str | None = None,
    scheduler: str | None = None,
) -> Row:
    """Nothing is written until all is computed, and the graph can be read throughout."""
    from termloom.corpus.thesaurus.pipeline import build_thesaurus
    from termloom.corpus.workers import connect

    files = corpus_files(paths, log.warning)
    with connect(scheduler) as workers:
        knowledge = _learned_knowledge(workspace)
        terms = _speciality_keys(knowledge, knowledge.specialities)
        built = build_thesaurus(
            files, knowledge.general, terms, settings, workers, _scratch(workspace)
        )

    name = name or built.language
    run = {"name": name, "paths": [whereabouts(path) for path in paths]}
    with workspace.locked("corpus build"), stage("Writing the neighbours"):
        properties = store_corpus(workspace.store, name, built, settings.method, run)
        inferred = refresh_vectors(workspace.store, knowledge.general)
    if knowledge.specialities:
        log.info("Run `termloom emerge` to let the links draw on this corpus.")
    return properties | {"settings": asdict(settings.method), "inferred_vectors": inferred}


def remove_corpus(workspace: Workspace, name: str) -> None:
    open_corpus(workspace, name, None)
    general = workspace.knowledge().general
    with workspace.locked("corpus remove"):
        delete_corpus(workspace.store, name)
        infer_vectors(workspace.store, general)


def extract_terms(
    workspace: Workspace,
    paths: Sequence[str | Path],
    language: str | None,
    speciality: str | None,
    top: int,
    new_only: bool,
    min_words: int,
) -> list[Row]:
    """The best candidates first. `known` says that `speciality`, or else any, has the term."""
    from termloom.corpus.extraction.terms import extract

    files = corpus_files(paths, log.warning)
    knowledge = _learned_knowledge(workspace)
    names = [knowledge.speciality_name(speciality)] if speciality else knowledge.specialities
    terms = _speciality_keys(knowledge, names)
    with stage("Extracting terms"):
        return extract(
            files, knowledge.general, terms, language, top, new_only, min_words, _scratch(workspace)
        )


def _learned_knowledge(workspace: Workspace) -> Knowledge:
    """Parts of speech come from the general lexicon, so an empty graph gets the starter data."""
    sources = {} if workspace.is_new else read_sources(workspace.store)
    if not any(source.kind == "general" and source.learned for source in sources.values()):
        from termloom.building.run import running
        from termloom.building.update import update

        with running(workspace, "learn", with_general=True) as run:
            update(workspace, run, links=False)
    return workspace.knowledge()


def _speciality_keys(knowledge: Knowledge, names: Iterable[str]) -> dict[str, set[str]]:
    """The keys of the specialities' terms, by language."""
    keys = defaultdict(set)
    for name in names:
        speciality = knowledge.specialities[name]
        for key, language in speciality.terms:
            keys[speciality.language if language == UNDETERMINED else language].add(key)
    return keys


def _scratch(workspace: Workspace) -> Path:
    """Room for a large temporary file. The system's own folder is often held in memory."""
    workspace.cache.mkdir(parents=True, exist_ok=True)
    return workspace.cache
