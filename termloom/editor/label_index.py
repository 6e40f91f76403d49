"""A thesaurus's names as vectors of several kinds, so that any text can be set beside them.

Each kind of vector is a *view*:

- spelling: letter sequences, weighted by their rarity;
- stems: word stems, likewise;
- theme: the conceptual vector in G;
- senses: the dictionary senses of the whole term, which synonyms share;
- entries: the senses and words that the dictionary's entries point to;
- encoder: the sentence encoder's vector;
- adapted: that vector, with the directions damped in which one concept's names differ.
"""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from loaders.records import Thesaurus
from termloom.editor.catalogue import Catalogue, degrees, incidence
from termloom.editor.dictionary import entry_vectors, sense_vectors
from termloom.editor.encoder import Encoder
from termloom.editor.spelling import acronym, content_words, initials, letter_grams, rarity, stem
from termloom.errors import RequestError
from termloom.model.arrays import Strings, load_arrays, save_arrays
from termloom.model.general import General
from termloom.model.text.analysis import analyse
from vectors.conceptual.operators import normalise
from vectors.conceptual.rows import row_entries

Vectors = Any  # unit rows, dense or sparse

LONGEST_NAME = 6  # content words that are aligned one by one
WORD_VIEWS = ("spelling", "theme", "senses", "entries", "encoder")
_SHRINKAGE = 1.0
_PROBES = 500
_MOST_NAMES_PAIRED = 12


class LabelIndex:
    def __init__(
        self,
        catalogue: Catalogue,
        general: General,
        encoder: Encoder | None,
        arrays: dict[str, Any],
    ) -> None:
        self.catalogue = catalogue
        self.language = catalogue.language
        self.general = general
        self.encoder = encoder
        self.arrays = arrays
        self.views = ["spelling", "stems", "theme", "senses", "entries"]
        self.views += ["encoder", "adapted"] if encoder else []
        self.meaning = "adapted" if encoder else "theme"  # the best single view of meaning

    @classmethod
    def build(
        cls, thesaurus: Thesaurus, language: str, general: General, encoder: Encoder | None
    ) -> "LabelIndex":
        catalogue = Catalogue.of(thesaurus, language)
        if catalogue.heading.all():
            raise RequestError(f"{thesaurus.name} has no labelled concept that is still in use.")
        index = cls(catalogue, general, encoder, {})
        index._learn_words()
        index._learn_views()
        return index

    def save(self, file: Path) -> None:
        fields = dataclasses.fields(Catalogue)
        save_arrays(file, self.arrays | {f.name: getattr(self.catalogue, f.name) for f in fields})

    @classmethod
    def load(cls, file: Path, general: General, encoder: Encoder | None) -> "LabelIndex":
        arrays = load_arrays(file)
        catalogue = Catalogue(*(arrays.pop(f.name) for f in dataclasses.fields(Catalogue)))
        return cls(catalogue, general, encoder, arrays)

    def embed(
        self, texts: Sequence[str], views: Iterable[str] | None = None, remember: bool = False
    ) -> dict[str, Vectors]:
        """The texts' vectors in each view. Encodings are kept on disk if `remember` is set."""
        wanted = set(self.views if views is None else views).intersection(self.views)
        vectors = {}
        if "spelling" in wanted:
            vectors["spelling"] = normalise(letter_grams(texts) * self.arrays["gram rarity"])
        if "stems" in wanted:
            stems = [
                {stem(w, self.language) for w in content_words(t, self.language)} for t in texts
            ]
            vectors["stems"] = self._stem_vectors(stems)
        if "theme" in wanted:
            vectors["theme"] = analyse(self.general, texts, self.language, nominal=True)
        if "senses" in wanted:
            vectors["senses"] = sense_vectors(self.general, texts, self.language)
        if "entries" in wanted:
            vectors["entries"] = entry_vectors(self.general, texts, self.language)
        if self.encoder and wanted & {"encoder", "adapted"}:
            encoded = self.encoder.remember(texts) if remember else self.encoder.encode(texts)
            vectors["encoder"] = encoded
            vectors["adapted"] = unit((encoded - self.arrays["centre"]) @ self.arrays["damping"])
        return vectors

    def similarities(self, table: str, view: str, vectors: Vectors) -> np.ndarray:
        """Cosines: a row for each of the index's names, words or so on, a column for each text."""
        return cosines(self.arrays[f"{table} {view}"], vectors)

    @cached_property
    def stem_numbers(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self.arrays["stems"])}

    def find_names(self, stems: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        """Each run of stems that spells a name, as its start, its end and the name, in order."""
        numbers = [self.stem_numbers.get(text, -1) for text in stems]
        for start in range(len(numbers)):
            for end in range(min(start + LONGEST_NAME, len(numbers)), start, -1):
                for name in self._names_by_stems.get(tuple(numbers[start:end]), ()):
                    yield start, end, name

    @cached_property
    def _names_by_stems(self) -> dict[tuple[int, ...], list[int]]:
        found = defaultdict(list)
        for name, row in enumerate(self.arrays["name words"].tolist()):
            found[tuple(number for number in row if number >= 0)].append(name)
        return dict(found)

    def _stem_vectors(self, stems: list[set[str]]) -> sparse.csr_array:
        """A stem that no name has counts as the rarest of all, in a last column of its own."""
        weights = self.arrays["stem rarity"]
        unknown = len(weights) - 1
        rows = [sorted({self.stem_numbers.get(text, unknown) for text in row}) for row in stems]
        return normalise(incidence(rows, len(weights)) * weights)

    def _learn_words(self) -> None:
        catalogue, arrays = self.catalogue, self.arrays
        spelled = [content_words(name, self.language) for name in catalogue.names]
        counts = Counter(word for name in spelled for word in name)
        # The commonest word with a stem stands for it in the other views.
        commonest = {
            stem(w, self.language): w for w in sorted(counts, key=lambda w: (counts[w], w))
        }
        arrays["stems"] = Strings.of(sorted(commonest))
        arrays["words"] = Strings.of(commonest[text] for text in arrays["stems"])
        names = [[self.stem_numbers[stem(w, self.language)] for w in name] for name in spelled]
        arrays["name stems"] = incidence([sorted(set(n)) for n in names], len(commonest) + 1)
        arrays["stem rarity"] = rarity(catalogue.named @ arrays["name stems"])
        arrays["name words"] = padded(names)
        arrays["substitutes"] = _substitutes(catalogue, names, len(commonest) + 1)
        short, full = zip(*(initials(name, self.language) for name in catalogue.names), strict=True)
        arrays["short initials"], arrays["full initials"] = Strings.of(short), Strings.of(full)
        arrays["acronyms"] = Strings.of(map(acronym, catalogue.names))

    def _learn_views(self) -> None:
        catalogue, arrays = self.catalogue, self.arrays
        names = list(catalogue.names)
        arrays["gram rarity"] = rarity(catalogue.named @ letter_grams(names))
        if self.encoder:
            encoded = self.encoder.remember(names)
            arrays["centre"] = encoded.mean(axis=0)
            arrays["damping"] = _damping(catalogue, encoded)
        defined = [number for number, text in enumerate(catalogue.definitions) if text]
        tables = {
            "names": (names, self.views),
            "words": (list(arrays["words"]), WORD_VIEWS),
            "translations": (list(catalogue.translations), ["spelling"]),
            "definitions": (
                [catalogue.definitions[n] for n in defined],
                ["stems", "theme", "adapted"],
            ),
        }
        for table, (texts, views) in tables.items():
            for view, vectors in self.embed(texts, views, remember=True).items():
                if view in views:
                    arrays[f"{table} {view}"] = vectors
        arrays["defined"] = np.array(defined, np.int32)

        for view in self.views:
            summed = catalogue.named @ arrays[f"names {view}"]
            arrays[f"concept length {view}"] = lengths(summed)
            centres = scaled(summed, arrays[f"concept length {view}"])
            arrays[f"family length {view}"] = lengths(catalogue.children @ centres)
        for view in {"theme", self.meaning}:
            arrays[f"crowding {view}"] = _crowding(arrays[f"names {view}"])


def padded(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """Each row's last few numbers, then -1 to fill it."""
    tails = [list(row[-LONGEST_NAME:]) for row in rows]
    filled = [tail + [-1] * (LONGEST_NAME - len(tail)) for tail in tails]
    return np.array(filled, np.int32).reshape(len(rows), LONGEST_NAME)


def lengths(vectors: Vectors) -> np.ndarray:
    """Each row's length, or a tiny one that is safe to divide by."""
    return np.sqrt(np.maximum((vectors * vectors).sum(axis=1), 1e-12), dtype=np.float32)


def scaled(vectors: Vectors, divisors: np.ndarray) -> Vectors:
    return sparse.diags_array(1 / divisors) @ vectors


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / lengths(vectors)[:, None]


def cosines(rows: Vectors, columns: Vectors) -> np.ndarray:
    if not sparse.issparse(rows):
        return rows @ columns.T
    # Conceptual vectors all overlap, so their product is quicker with one side dense.
    if columns.nnz > 0.01 * np.prod(columns.shape):
        return rows @ columns.T.toarray(order="C")
    return (rows @ columns.T.tocsr()).toarray()


def _substitutes(catalogue: Catalogue, names: list[list[int]], width: int) -> sparse.csr_array:
    """How far one stem can stand for another, as "farm" does for "agricultural".

    Two names of one concept that differ in a word or two are evidence for those words. With n such
    pairs, and m concepts that use the rarer of the two stems, the strength is √(n / (m + 1)).
    """
    counts: Counter[tuple[int, int]] = Counter()
    for concept in np.flatnonzero(degrees(catalogue.named) > 1).tolist():
        own = row_entries(catalogue.named, concept)[0][:_MOST_NAMES_PAIRED]
        found: set[tuple[int, int]] = set()
        for one, other in permutations([set(names[name]) for name in own], 2):
            left, right = one - other, other - one
            if len(left) * len(right) <= 2:
                found.update((a, b) for a in left for b in right)
        counts.update(found)
    used = (catalogue.named @ incidence(names, width)).indices
    uses = np.bincount(used, minlength=width)
    a, b = np.array(list(counts), np.int32).reshape(-1, 2).T
    strengths = np.sqrt(np.array(list(counts.values())) / (np.minimum(uses[a], uses[b]) + 1))
    return sparse.csr_array((strengths.astype(np.float32), (a, b)), shape=(width, width))


def _damping(catalogue: Catalogue, encoded: np.ndarray) -> np.ndarray:
    """Within-class covariance normalisation: (Σ / mean variance + λI)^-½.

    Σ is the covariance of names about their concept's mean. λ grows as the pairs get fewer, so
    that a small thesaurus leaves the encoder nearly as it is.
    """
    means = scaled(catalogue.named @ encoded, degrees(catalogue.named).astype(np.float32))
    spread = (encoded - means[catalogue.owners]).astype(np.float64)
    variances, directions = np.linalg.eigh(spread.T @ spread)
    variances = np.maximum(variances, 0) / max(variances.mean(), 1e-9)
    shrinkage = _SHRINKAGE + 2 * encoded.shape[1] / max(len(encoded) - len(catalogue), 1)
    return ((directions / np.sqrt(variances + shrinkage)) @ directions.T).astype(np.float32)


def _crowding(names: Vectors) -> np.ndarray:
    """How near each name is to names at large. One in a crowd is near everything by chance."""
    probes = names[:: max(1, names.shape[0] // _PROBES)]
    nearest = min(6, probes.shape[0])
    parts = []
    for start in range(0, names.shape[0], 4096):
        block = np.sort(cosines(names[start : start + 4096], probes), axis=1)
        parts.append(block[:, -nearest:][:, : max(1, nearest - 1)].mean(axis=1))
    return np.concatenate(parts)
