import os
import signal
import textwrap
import unicodedata
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from distributed import Client, LocalCluster

from loaders.texts import corpus
from termloom.corpus.text import reading
from termloom.corpus.thesaurus import contexts, ranked
from termloom.corpus.thesaurus.pipeline import build_thesaurus
from termloom.corpus.thesaurus.settings import Ferret, Measure, Ranked, Settings, Weight
from termloom.corpus.workers import connect
from termloom.errors import RequestError
from tests.termloom.corpus.texts import ENGLISH, english, french, small_general
from vectors.distributional.measures import MEASURES
from vectors.distributional.weights import WEIGHTS

TERMS = {"en": {"price increase", "price increases", "labour market", "heavy tax of gold"}}
GENERAL = small_general()


@pytest.fixture
def build(tmp_path):
    def build(content, workers=None, **settings):
        (tmp_path / "text.txt").write_text(content, encoding="utf-8", newline="")
        with connect() as local:
            files = [tmp_path / "text.txt"]
            return build_thesaurus(files, GENERAL, TERMS, Settings(**settings), workers or local)

    return build


def nearest(built, word, count):
    rows = built.neighbours.rows[built.words.find(word, built.language), :count]
    return {built.words.texts[row] for row in rows}


def assert_same(first, second):
    assert first.words == second.words
    assert all(map(np.array_equal, first.neighbours, second.neighbours))


def test_the_options_name_every_weight_and_measure():
    assert (get_args(Weight), get_args(Measure)) == (tuple(WEIGHTS), MEASURES)


@pytest.mark.parametrize(
    "method",
    [
        *(Ranked(), Ranked(spelling=False), Ranked(ranker=False)),
        *(
            Ferret(),
            Ferret("t-test", "lin", 3, 0),
            Ferret(measure="ehlert"),
            Ferret(bootstrap=True),
        ),
    ],
    ids=str,
)
def test_words_that_are_used_alike_are_neighbours(build, method):
    built = build(english(), method=method)
    assert set(built.words.texts) == {word for group in ENGLISH for word in group}
    for group in ENGLISH:
        for word in group:
            assert nearest(built, word, len(group) - 1) == set(group) - {word}


def test_inflections_count_as_one_word_even_of_a_new_word_or_a_phrase(build):
    words = build(content := english()).words
    for word in ("zorkmid", "price increase"):
        assert words.frequency[words.find(word.upper() + "S", "en")] == content.count(word)


def test_french_is_recognised(build):
    built = build(french())
    assert built.language == "fr"
    assert nearest(built, "chevaux", 1) == {"étalon"}


def test_wrapping_line_ends_and_accents_change_nothing(build):
    saved = unicodedata.normalize("NFD", textwrap.fill(french(), 30).replace("\n", "\r\n"))
    assert_same(build(saved), build(french()))


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        (" ", {}, "None of the files"),
        ("The owl hunts.", {}, "Fewer than two"),
        ("Der Hund ist in dem Haus und die Katze auf dem Dach.", {}, "English or French"),
        ("The owl hunts.", {"language": "de"}, "English .en. or French"),
    ],
)
def test_unusable_text_is_explained(build, content, settings, message):
    with pytest.raises(RequestError, match=message):
        build(content, **settings)


@pytest.fixture
def small_tasks(monkeypatch):
    def shrink():
        monkeypatch.setattr(corpus, "BLOCK_CHARACTERS", 4000)
        monkeypatch.setattr(reading, "CHUNK_TOKENS", 500)

    return shrink


@pytest.mark.parametrize("method", [Ranked(), Ferret(window=3)], ids=str)
def test_how_the_text_is_cut_changes_nothing(build, small_tasks, method):
    whole = build(english(), method=method)
    small_tasks()
    assert_same(build(english(), method=method), whole)


def test_a_cluster_that_loses_a_worker_gives_the_local_result(build, small_tasks, monkeypatch):
    small_tasks()
    monkeypatch.setattr(contexts, "ROWS_PER_TASK", 2)
    local = [build(english(), method=method) for method in (Ranked(), Ferret())]
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=3, **options) as cluster,
        Client(cluster) as client,
        connect(cluster.scheduler_address) as workers,
    ):
        pids, killed, shared = client.run(os.getpid), [], []

        def submit(function, *arguments):
            """While contexts are counted, kill the worker that holds what every task needs."""
            future = workers.submit(function, *arguments)
            if function is ranked._count_views and not killed:
                shared.append(arguments[0])
                if len(shared) == 6:
                    killed.append(client.who_has(shared[:1])[shared[0].key][0])
                    os.kill(pids[killed[0]], signal.SIGKILL)
            return future

        assert_same(build(english(), replace(workers, submit=submit)), local[0])
        assert_same(build(english(), workers, method=Ferret()), local[1])
        assert len(shared) == 6
        assert killed[0] not in client.nthreads()
