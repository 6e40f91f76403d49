"""The ways in which the best candidates are written, and a sentence that shows each in use."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from loaders.labels import abbreviates
from loaders.records import clean_text
from loaders.texts.corpus import read_blocks
from termloom.corpus.extraction.candidates import Forms
from termloom.corpus.text.reading import Text
from vectors.distributional.tokens import sentences
from vectors.distributional.word_runs import LONGEST, Runs, forms_of

_BEST_LENGTH = 22  # of an example, in tokens
# Hashes a row of forms, as finding the distinct rows themselves is slow.
_PLACE_VALUES = np.uint64(1_000_003) ** np.arange(1, LONGEST + 1, dtype=np.uint64)
_DEFINING = 0.6  # how much a sentence that defines the term makes up for


class Example(NamedTuple):
    fault: float
    sentence: int  # its number in the text


@dataclass
class Uses:
    spellings: Counter[str] = field(default_factory=Counter)
    acronyms: set[str] = field(default_factory=set)  # that the text gives in brackets after it
    example: Example = field(default=Example(np.inf, 0))


def find_uses(text: Text, forms: Forms, digests: np.ndarray) -> dict[int, Uses]:
    """The uses of the candidates that have these digests."""
    found: dict[int, Uses] = defaultdict(Uses)
    joins = {name: forms.among(forms.language.joins[name]) for name in ("be", "naming", "bracket")}
    wanted, earlier_sentences = np.sort(digests), 0
    for stream in text.chunks():
        runs = forms.runs(stream)
        chosen = wanted.take(np.searchsorted(wanted, runs.digests), mode="clip") == runs.digests
        runs = Runs(*(column[chosen] for column in runs))
        owners, written = runs.digests.tolist(), forms_of(stream, runs.starts, runs.sizes)

        spellings = written.astype(np.uint64) @ _PLACE_VALUES
        _, first, counts = np.unique(spellings, return_index=True, return_counts=True)
        for use, count in zip(first, counts.tolist(), strict=True):
            found[owners[use]].spellings[_spelled(forms, written[use])] += count

        ends = runs.starts + runs.sizes
        inside = stream.take(ends + 1, mode="clip")
        for use in np.flatnonzero(joins["bracket"][stream[ends]] & (runs.sizes > 1)):
            short = forms.written[inside[use]]
            if _are_initials(short, _spelled(forms, written[use])):
                found[owners[use]].acronyms.add(short)

        faults, numbers = _faults(stream, runs, forms, joins)
        order = np.lexsort((runs.starts, faults, runs.digests))
        _, best = np.unique(runs.digests[order], return_index=True)
        for use in order[best]:
            example = Example(faults[use], earlier_sentences + int(numbers[use]))
            found[owners[use]].example = min(found[owners[use]].example, example)
        earlier_sentences += int(np.count_nonzero(stream == 0))
    return found


def _faults(
    stream: np.ndarray, runs: Runs, forms: Forms, joins: dict[str, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """How poor an example each use makes, and the number of its sentence.

    The best is of middling length, and has the term whole and being defined.
    """
    before, after = stream[runs.starts - 1], stream[runs.starts + runs.sizes]
    breaks = np.flatnonzero(stream == 0)
    numbers, lengths = np.searchsorted(breaks, runs.starts), np.diff(breaks, prepend=-1)
    nested = forms.shapes.inner[before] | forms.shapes.inner[after]
    is_subject = joins["be"][after] & (runs.starts - (breaks - lengths)[numbers] <= 2)
    faults = np.abs(np.log(lengths[numbers] / _BEST_LENGTH)) + nested
    return faults - _DEFINING * (is_subject | joins["naming"][before]), numbers


def read_sentences(files: Sequence[Path], text: Text, numbers: set[int]) -> dict[int, str]:
    """The files are read again for these, as the tokens have lost digits and spacing."""
    found: dict[int, str] = {}
    start = 0
    for block, count in zip(read_blocks(files), text.sentences, strict=False):
        if inside := [number for number in numbers if start <= number < start + count]:
            written = sentences(block, [number - start for number in inside])
            found |= zip(inside, map(clean_text, written), strict=True)
        start += count
    return found


def reordered(bases: Sequence[str]) -> str:
    """What "rate of inflation" shares with "inflation rate".

    >>> reordered(["rate", "of", "core inflation"])
    'core inflation rate'
    """
    cut = bases.index("of") if "of" in bases else -1
    return " ".join([*bases[cut + 1 :], *bases[: max(cut, 0)]])


def _spelled(forms: Forms, row: np.ndarray) -> str:
    words = [forms.written[form] for form in row if form >= 0]
    spaced = (word + ("'" if word.lower() in ("d", "l") else " ") for word in words)
    return clean_text("".join(spaced))


def _are_initials(short: str, long: str) -> bool:
    """The acronym must cover the whole phrase, and no longer one."""
    letters, words = short.removesuffix("s"), long.replace("-", " ").replace("'", " ").split()
    main = [word for word in words if len(word) > 2]
    return (
        letters.isupper() and len(letters) in (len(main), len(words)) and abbreviates(short, long)
    )
