"""The ways in which the best candidates are written, and a sentence that shows each in use."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from loaders.labels import abbreviates
from loaders.records import clean_text
from loaders.texts.corpus import read_blocks
from termloom.corpus.extraction.candidates import Forms
from termloom.corpus.text import Text
from vectors.distributional.ngrams import forms_of
from vectors.distributional.tokens import sentences

_BEST_LENGTH = 22  # of an example, in tokens


@dataclass
class Uses:
    spellings: Counter[str] = field(default_factory=Counter)
    acronyms: set[str] = field(default_factory=set)  # that the text gives in brackets after it
    example: tuple[float, int] = (np.inf, 0)  # a sentence's fault, and its number in the text


def find_uses(text: Text, forms: Forms, digests: np.ndarray) -> dict[int, Uses]:
    found: dict[int, Uses] = defaultdict(Uses)
    joins = forms.language.joins
    be, naming, bracket = (forms.among(joins[name]) for name in ("be", "naming", "bracket"))
    wanted, earlier_sentences = np.sort(digests), 0
    for stream in text.chunks():
        runs = forms.runs(stream)
        chosen = wanted.take(np.searchsorted(wanted, runs.digests), mode="clip") == runs.digests
        starts, sizes, owners = (column[chosen] for column in runs)
        before, after = stream[starts - 1], stream[starts + sizes]
        written = forms_of(stream, starts, sizes)

        spelling = written.astype(np.uint64) @ np.uint64(1_000_003) ** np.arange(
            1, 6, dtype=np.uint64
        )
        _, first, counts = np.unique(spelling, return_index=True, return_counts=True)
        for use, count in zip(first, counts.tolist(), strict=True):
            found[int(owners[use])].spellings[_spelled(forms, written[use])] += count

        inside = stream.take(starts + sizes + 1, mode="clip")
        for use in np.flatnonzero(bracket[after] & (sizes > 1)):
            short, long = forms.written[inside[use]], _spelled(forms, written[use])
            if _are_initials(short, long):
                found[int(owners[use])].acronyms.add(short)

        # The best example is of middling length, and has the term whole and being defined.
        ends = np.flatnonzero(stream == 0)
        numbers, lengths = np.searchsorted(ends, starts), np.diff(ends, prepend=-1)
        nested = forms.shapes.inner[before] | forms.shapes.inner[after]
        is_subject = be[after] & (starts - (ends - lengths)[numbers] <= 2)
        faults = np.abs(np.log(lengths[numbers] / _BEST_LENGTH)) + nested
        faults -= 0.6 * (is_subject | naming[before])
        order = np.lexsort((starts, faults, owners))
        for use in order[np.unique(owners[order], return_index=True)[1]]:
            uses = found[int(owners[use])]
            uses.example = min(uses.example, (faults[use], earlier_sentences + int(numbers[use])))
        earlier_sentences += len(ends)
    return found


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
