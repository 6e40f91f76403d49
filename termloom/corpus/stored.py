"""A thesaurus as the graph keeps it. There is no cache: every answer is read from Neo4j."""

from __future__ import annotations

import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from graph.corpus import CorpusWord, read_corpora, read_part, write_corpus
from graph.store import Row, Store
from loaders.records import base_language
from termloom.corpus.thesaurus.settings import Ferret, Ranked
from termloom.corpus.thesaurus.words import Words
from termloom.errors import RequestError
from vectors.distributional.neighbours import Neighbours

if TYPE_CHECKING:  # a look-up needs neither
    from scipy.sparse import csr_array

    from termloom.corpus.thesaurus.pipeline import Built

NOT_BUILT = "No corpus has been built yet; run `termloom corpus build PATH`."
EDGES = 10  # of each word's neighbours
_ROWS_PER_PART = 2048  # looking one word up reads one part


@dataclass
class StoredCorpus:
    store: Store
    properties: Row

    @classmethod
    def find(cls, store: Store, name: str | None, language: str | None = None) -> StoredCorpus:
        """The corpus of that name, or else the latest built, in `language` if one is given."""
        corpora = read_corpora(store)
        if not corpora:
            raise RequestError(NOT_BUILT)
        for row in corpora:
            in_language = not language or base_language(language) == row["language"]
            if in_language and name in (None, row["name"]):
                return cls(store, row)
        built = ", ".join(f"{row['name']} ({row['language']})" for row in corpora)
        raise RequestError(f"There is no such corpus; the graph has {built}.")

    @property
    def language(self) -> str:
        return self.properties["language"]

    @cached_property
    def words(self) -> Words:
        return Words(**json.loads(zlib.decompress(read_part(self.store, self.properties, "words"))))

    def neighbours_of(self, word: int) -> Neighbours:
        part, place = divmod(word, _ROWS_PER_PART)
        return self._lists(part).of(slice(place, place + 1))

    def stretches(self) -> Iterator[tuple[int, Neighbours]]:
        """The neighbours of some words at a time, with the row of the first of those words."""
        for part, start in enumerate(range(0, len(self.words.texts), _ROWS_PER_PART)):
            yield start, self._lists(part)

    def weights(self) -> csr_array:
        """What the paper's method compared. The default method leaves none."""
        from scipy.sparse import csr_array

        parts = self._arrays("weights")
        return csr_array((parts["data"], parts["indices"], parts["indptr"]), tuple(parts["shape"]))

    def _lists(self, part: int) -> Neighbours:
        return Neighbours(**self._arrays(f"lists {part}"))

    def _arrays(self, part: str) -> Any:
        return np.load(io.BytesIO(read_part(self.store, self.properties, part)), allow_pickle=False)


def store_corpus(store: Store, name: str, built: Built, method: Ranked | Ferret, run: Row) -> Row:
    """Replace the corpus of that name, and give its properties. `run` goes into the history."""
    parts = _parts(built)
    properties = {
        "name": name,
        "language": built.language,
        "words": built.size,
        "targets": len(built.words.texts),
        "min_count": built.min_count,
        "method": "ferret" if isinstance(method, Ferret) else "default",
        "settings": json.dumps(asdict(method)),
        "build": zlib.crc32(b"".join([name.encode(), *parts.values()])),
    }
    words = [
        CorpusWord(key, built.neighbours.listed(word, EDGES))
        for word, key in enumerate(built.words.keys)
    ]
    write_corpus(store, properties, parts, words, run)
    return properties


def _parts(built: Built) -> dict[str, bytes]:
    columns = {field.name: getattr(built.words, field.name) for field in fields(Words)}
    parts = {"words": zlib.compress(json.dumps(columns).encode(), 1)}
    for part, start in enumerate(range(0, len(built.words.texts), _ROWS_PER_PART)):
        stretch = built.neighbours.of(slice(start, start + _ROWS_PER_PART))
        parts[f"lists {part}"] = _packed(**stretch._asdict())
    if (weights := built.weights) is not None:
        parts["weights"] = _packed(
            data=weights.data, indices=weights.indices, indptr=weights.indptr, shape=weights.shape
        )
    return parts


def _packed(**arrays: Any) -> bytes:
    content = io.BytesIO()
    np.savez(content, **arrays)
    return content.getvalue()
