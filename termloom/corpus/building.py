"""`corpus build`: from files to a thesaurus in the graph."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from graph.corpus import CorpusWord, delete_corpus, write_corpus
from graph.sources import read_sources
from graph.store import Row
from loaders.records import UNDETERMINED
from loaders.texts.corpus import corpus_files
from termloom.corpus.join import EDGES, refresh_vectors, write_vectors
from termloom.corpus.lookup import open_corpus
from termloom.corpus.pipeline import Built, build_thesaurus
from termloom.corpus.settings import Ferret, Settings
from termloom.corpus.stored import packed, packed_parts
from termloom.corpus.workers import connect
from termloom.progress import log, stage
from termloom.workspace import Workspace
from termloom.workspace.knowledge import Knowledge
from vectors.distributional.search import NOBODY


def build_corpus(
    workspace: Workspace,
    paths: Sequence[Path],
    settings: Settings,
    name: str | None = None,
    scheduler: str | None = None,
) -> Row:
    """Nothing is written until all is computed, and no run is recorded: a build that is cut short
    leaves the graph as usable as it was.
    """
    files = corpus_files(paths, log.warning)
    with connect(scheduler) as workers:
        knowledge = learned_knowledge(workspace)
        terms = speciality_keys(knowledge, knowledge.specialities)
        built = build_thesaurus(
            files, knowledge.general, terms, settings, workers, scratch(workspace)
        )

    method = "ferret" if isinstance(settings.method, Ferret) else "default"
    name, parts = name or built.language, _parts(built)
    properties = {
        "name": name,
        "language": built.language,
        "words": built.size,
        "targets": len(built.words.texts),
        "min_count": built.min_count,
        "method": method,
        "settings": json.dumps(asdict(settings.method)),
        "build": zlib.crc32(b"".join([name.encode(), *parts.values()])),
    }
    with workspace.locked("corpus build"), stage("Writing the neighbours"):
        write_corpus(workspace.store, properties, parts, _best(built))
        inferred = refresh_vectors(workspace.store, knowledge.general)
    if knowledge.specialities:
        log.info("Run `termloom emerge` to let the links draw on this corpus.")
    return properties | {"settings": asdict(settings.method), "inferred_vectors": inferred}


def remove_corpus(workspace: Workspace, name: str) -> None:
    open_corpus(workspace, name, None)
    general = workspace.knowledge().general
    with workspace.locked("corpus remove"):
        delete_corpus(workspace.store, name)
        write_vectors(workspace.store, general)


def learned_knowledge(workspace: Workspace) -> Knowledge:
    """Parts of speech come from the general lexicon, so an empty graph gets the starter data."""
    sources = {} if workspace.is_new else read_sources(workspace.store)
    if not any(source.kind == "general" and source.learned for source in sources.values()):
        from termloom.building.run import running
        from termloom.building.update import update

        with running(workspace, "learn", True) as run:
            update(workspace, run, links=False)
    return workspace.knowledge()


def speciality_keys(knowledge: Knowledge, names: Iterable[str]) -> dict[str, set[str]]:
    """The keys of the specialities' terms, by language."""
    keys = defaultdict(set)
    for speciality in map(knowledge.specialities.__getitem__, names):
        for key, language in speciality.terms:
            keys[speciality.language if language == UNDETERMINED else language].add(key)
    return keys


def scratch(workspace: Workspace) -> Path:
    """Room for a large temporary file. The system's own folder is often held in memory."""
    workspace.cache.mkdir(parents=True, exist_ok=True)
    return workspace.cache


def _parts(built: Built) -> dict[str, bytes]:
    parts = packed_parts(built.words, *built.neighbours)
    if (weights := built.weights) is not None:
        parts["weights"] = packed(
            data=weights.data, indices=weights.indices, indptr=weights.indptr, shape=weights.shape
        )
    return parts


def _best(built: Built) -> list[CorpusWord]:
    rows, scores = (part[:, :EDGES] for part in built.neighbours)
    lengths = (rows != NOBODY).sum(axis=1).tolist()
    columns = built.words.keys, rows.tolist(), scores.astype(float).round(6).tolist(), lengths
    return [
        CorpusWord(key, others[:length], values[:length])
        for key, others, values, length in zip(*columns, strict=True)
    ]
