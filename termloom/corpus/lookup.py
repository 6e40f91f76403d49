"""Reading a built corpus: one word's neighbours, or everyone's as a file."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from graph.store import Row
from termloom.corpus.stored import NOT_BUILT, StoredCorpus
from termloom.corpus.text.lemmas import folded
from termloom.errors import RequestError
from termloom.workspace import Workspace
from vectors.distributional.neighbours import NOBODY, Neighbours

if TYPE_CHECKING:
    from termloom.model.general import General


def open_corpus(workspace: Workspace, name: str | None, language: str | None) -> StoredCorpus:
    if workspace.is_new:
        raise RequestError(NOT_BUILT)
    return StoredCorpus.find(workspace.store, name, language)


def word_neighbours(
    workspace: Workspace, corpus: StoredCorpus, word: str, top: int, opposites: bool
) -> list[Row]:
    words = corpus.words
    if (row := words.find(word, corpus.language)) is None:
        raise RequestError(_not_found(corpus, word))
    found = corpus.neighbours_of(row)
    if not opposites:
        found = _without_opposites(workspace.knowledge().general, corpus, row, found)
    return [
        {
            "rank": rank,
            "term": words.texts[other],
            "score": float(f"{score:.4g}"),
            "frequency": words.frequency[other],
        }
        for rank, (other, score) in enumerate(found.listed(0, top), 1)
    ]


def all_neighbours(
    workspace: Workspace, corpus: StoredCorpus, top: int, opposites: bool
) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """Each word with its neighbours and their scores."""
    texts = corpus.words.texts
    general = None if opposites else workspace.knowledge().general
    for start, found in corpus.stretches():
        if general:
            found = _without_opposites(general, corpus, start, found)
        for place in range(len(found.rows)):
            listed = found.listed(place, top)
            yield texts[start + place], [(texts[other], score) for other, score in listed]


def _without_opposites(
    general: "General", corpus: StoredCorpus, first_row: int, found: Neighbours
) -> Neighbours:
    from termloom.corpus.join import opposite_neighbours

    keys = corpus.words.keys
    opposed = opposite_neighbours(general, keys, first_row, found.rows, corpus.language)
    return found._replace(rows=np.where(opposed, NOBODY, found.rows))


def _not_found(corpus: StoredCorpus, word: str) -> str:
    from rapidfuzz import fuzz, process

    near = process.extractOne(folded(word), corpus.words.texts, scorer=fuzz.ratio, score_cutoff=80)
    return (
        f'The corpus {corpus.properties["name"]} has no neighbours for "{word}", which it holds '
        f"fewer than {corpus.properties['min_count']} times or not in a part of speech that was "
        "built" + (f'; did you mean "{near[0]}"?' if near else ".")
    )
