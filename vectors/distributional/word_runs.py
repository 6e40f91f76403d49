"""Runs of words that have the shape of a term, and the statistics of where they stand."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

LONGEST = 5
_PASSAGE = 500  # tokens
_BASE = 0x9E3779B97F4A7C15


class Shapes(NamedTuple):
    """What each form can be in a term. `digests` and `lengths` come from `digest`."""

    first: np.ndarray
    inner: np.ndarray
    last: np.ndarray
    link: np.ndarray  # the "of" of "rate of interest"
    digests: np.ndarray
    lengths: np.ndarray


class Runs(NamedTuple):
    starts: np.ndarray
    sizes: np.ndarray
    digests: np.ndarray  # equal for runs that have the same lemmas


class Tally(NamedTuple):
    """A row for each distinct run, in the order of `digests`."""

    digests: np.ndarray
    forms: np.ndarray  # of its first use, padded with -1
    counts: np.ndarray  # uses; passages that hold it; then uses with each cue

    @property
    def uses(self) -> np.ndarray:
        return self.counts[:, 0]

    def where(self, kept: np.ndarray) -> "Tally":
        return Tally(*(column[kept] for column in self))


def digest(lemmas: list[int]) -> int:
    """A hash that `find_runs` can extend, so that "long-term" and "long term" get the same."""
    value = 0
    for lemma in lemmas:
        value = (value * _BASE + lemma) % 2**64
    return value


def find_runs(stream: np.ndarray, shapes: Shapes, most_links: int) -> Runs:
    """Every run of up to LONGEST tokens that fits `shapes`, nested ones included."""
    stream = np.pad(stream, (0, LONGEST))
    scales = np.uint64(_BASE) ** shapes.lengths.astype(np.uint64)
    starts = np.flatnonzero(shapes.first[stream])
    digests, links = np.zeros(len(starts), np.uint64), np.zeros(len(starts), np.int8)
    found = []
    for size in range(1, LONGEST + 1):
        forms = stream[starts + size - 1]
        digests = digests * scales[forms] + shapes.digests[forms]
        whole = shapes.last[forms]
        found.append((starts[whole], np.full(whole.sum(), size), digests[whole]))
        links += shapes.link[forms]
        going = (shapes.inner[forms] | shapes.link[forms]) & (links <= most_links)
        starts, digests, links = starts[going], digests[going], links[going]
    return Runs(*map(np.concatenate, zip(*found, strict=True)))


def forms_of(stream: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    places = np.arange(LONGEST)
    return np.where(places < sizes[:, None], stream.take(starts[:, None] + places, mode="clip"), -1)


def tally_runs(stream: np.ndarray, runs: Runs, cues: Iterable[np.ndarray]) -> Tally:
    """`cues` each say something true or false of every run."""
    digests, first, groups = np.unique(runs.digests, return_index=True, return_inverse=True)
    passages = len(stream) // _PASSAGE + 1
    places = np.sort(groups * passages + runs.starts // _PASSAGE)
    held = places[np.diff(places, prepend=-1) > 0] // passages
    columns = [groups, held, *(groups[cue] for cue in cues)]
    counts = np.column_stack([np.bincount(column, minlength=len(digests)) for column in columns])
    forms = forms_of(stream, runs.starts[first], runs.sizes[first])
    return Tally(digests, forms, counts.astype(np.int32))


def merge_tallies(earlier: Tally, later: Tally) -> Tally:
    digests, forms, counts = map(np.concatenate, zip(earlier, later, strict=True))
    distinct, first, groups = np.unique(digests, return_index=True, return_inverse=True)
    totals = np.zeros((len(distinct), counts.shape[1]), np.int32)
    totals[groups[: len(earlier.digests)]] = earlier.counts
    totals[groups[len(earlier.digests) :]] += later.counts
    return Tally(distinct, forms[first], totals)
