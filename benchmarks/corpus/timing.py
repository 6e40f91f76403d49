"""Wall time and memory of the real command, its graph write included."""

import lzma
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.corpus import word2vec
from benchmarks.corpus.data import Bench
from benchmarks.measuring import TERMLOOM, print_markdown, timed
from graph.corpus import read_corpora
from termloom.corpus.stored import StoredCorpus
from termloom.workspace import Workspace

_SAMPLE_CHARACTERS = 37_000_000  # six million words
_REPEATS = 6
_GIGABYTE = 1e9


class Cost(NamedTuple):
    seconds: float
    cpu: float  # of the command alone
    memory: float  # its peak, in GB
    stages: str  # their times, as it reports them


def speed(bench: Bench) -> None:
    files = bench.files("en-general")
    with _workspace(bench) as (workspace, folder):
        ours = _build(workspace, *files)
        nouns = StoredCorpus.find(workspace.store, None).words.texts
        workspace.disconnect()
        workspace.server.stop()

        sentences, marks = folder / "sentences.txt", [time.perf_counter()]
        word2vec.write_sentences(files, sentences)
        model = word2vec.prepare(sentences, skip_gram=False)
        marks.append(time.perf_counter())
        vectors = word2vec.train(model, sentences, bench.epochs)
        marks.append(time.perf_counter())
        word2vec.nearest(vectors, [word for word in nouns if word in vectors])
        marks.append(time.perf_counter())

    reading, searching = marks[1] - marks[0], marks[3] - marks[2]
    training = (marks[2] - marks[1]) * word2vec.EPOCHS / bench.epochs
    theirs = reading + training + searching
    scaled = "" if bench.epochs == word2vec.EPOCHS else f" (scaled up from {bench.epochs} epochs)"
    steps = f"reading {reading:.0f} s, training {training:.0f} s{scaled}, search {searching:.0f} s"
    rows = [
        ["gensim CBOW", f"{theirs:.0f}", steps],
        ["`corpus build`", f"{ours.seconds:.1f}", ours.stages],
    ]
    print_markdown([f"Top 100 of {len(nouns):,} nouns", "Seconds", "Of which"], rows)
    print(f"{theirs / ours.seconds:.1f} times as fast, in {ours.memory:.1f} GB.\n")


def scale(bench: Bench) -> None:
    """The long text is en-general six times over, with the least count raised to match."""
    files, rows = bench.files("en-general"), []
    with _workspace(bench) as (workspace, folder):
        copies = [
            shutil.copy(file, folder / f"{copy}-{file.name}")
            for copy in range(_REPEATS)
            for file in files
        ]
        for arguments in (
            [folder / "sample.txt.xz"],
            files,
            [*copies, "--min-count", 11 * _REPEATS],
        ):
            _termloom(workspace, "corpus", "remove", "en")
            cost = _build(workspace, *arguments)
            [corpus] = read_corpora(workspace.store)
            figures = *cost[:3], _server_memory(workspace) / _GIGABYTE
            rows.append(
                [f"{corpus['words']:,}", f"{corpus['targets']:,}", *(f"{x:.1f}" for x in figures)]
            )
    print_markdown(["Words", "Nouns", "Seconds", "CPU seconds", "Peak GB", "Neo4j's GB"], rows)


@contextmanager
def _workspace(bench: Bench) -> Iterator[tuple[Workspace, Path]]:
    """One that holds the starter data, after a first build that compiled the loops."""
    with tempfile.TemporaryDirectory() as name, Workspace(Path(name, "workspace")) as workspace:
        sample = Path(name, "sample.txt.xz")
        with lzma.open(bench.files("en-general")[0], "rt", encoding="utf-8") as text:
            sample.write_bytes(lzma.compress(text.read(_SAMPLE_CHARACTERS).encode(), preset=0))
        try:
            _build(workspace, sample)
            yield workspace, Path(name)
        finally:
            workspace.disconnect()
            workspace.server.stop()


def _build(workspace: Workspace, *arguments: object) -> Cost:
    return _termloom(workspace, "corpus", "build", *arguments)


def _termloom(workspace: Workspace, *arguments: object) -> Cost:
    timing = timed([*TERMLOOM, "-w", workspace.path, *arguments])
    stages = (
        f"{line.split()[0].lower()}{line.rpartition(':')[2]}"
        for line in timing.log.splitlines()
        if line.endswith(" s")
    )
    memory = timing.megabytes * 2**20 / _GIGABYTE
    return Cost(timing.seconds, timing.cpu_seconds, memory, ", ".join(stages))


def _server_memory(workspace: Workspace) -> int:
    home = str(workspace.server.home)
    processes = psutil.process_iter(["cmdline", "memory_info"])
    servers = (p for p in processes if any(home in part for part in p.info["cmdline"] or ()))
    return sum(process.info["memory_info"].rss for process in servers)
