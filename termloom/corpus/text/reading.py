"""A corpus read once, and kept on disk as numbers for the passes that follow."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO

import numpy as np

from loaders.texts.corpus import read_blocks
from termloom.corpus.workers import Workers
from termloom.errors import RequestError
from termloom.progress import log
from vectors.distributional.tokens import BREAK, NUMBER, tokenise

CHUNK_TOKENS = 1 << 22
_TOKEN = np.dtype(np.int32)


@dataclass
class Text:
    forms: list[str]  # the distinct tokens, as written
    counts: np.ndarray
    spill: IO[bytes]
    sizes: list[int]  # of the chunks in `spill`, each of whole sentences
    sentences: list[int]  # in each block that was read

    @property
    def words(self) -> int:
        is_word = np.fromiter((form[0].isalnum() for form in self.forms), bool, len(self.forms))
        return int(self.counts[is_word].sum())

    def chunks(self) -> Iterator[np.ndarray]:
        """The tokens, as numbers into `forms`."""
        self.spill.seek(0)
        for size in self.sizes:
            yield np.frombuffer(self.spill.read(size * _TOKEN.itemsize), _TOKEN)


@contextmanager
def read_corpus(
    files: Iterable[Path], workers: Workers, folder: Path | None = None
) -> Iterator[Text]:
    """Tokenise files into a nameless file in `folder`, which ends with the process."""
    numbers: dict[str, int] = defaultdict(count(2).__next__, {BREAK: 0, NUMBER: 1})
    counts, sizes, sentences = np.zeros(0, np.int64), [0], []
    with tempfile.TemporaryFile(dir=folder) as spill:
        for ids, forms, ends in workers.map(tokenise, read_blocks(files, log.warning)):
            renumbered = np.fromiter(map(numbers.__getitem__, forms), _TOKEN, len(forms))
            counts = np.pad(counts, (0, len(numbers) - len(counts)))
            counts[renumbered] += np.bincount(ids, minlength=len(forms))
            spill.write(renumbered.take(ids).data)
            if sizes[-1] >= CHUNK_TOKENS:
                sizes.append(0)
            sizes[-1] += len(ids)
            sentences.append(len(ends))
        if not counts.any():
            raise RequestError("None of the files holds any text.")
        yield Text(list(numbers), counts, spill, sizes, sentences)
