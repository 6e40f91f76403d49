"""The kinds of vector, or *views*, in which a text is set beside a thesaurus's names.

- spelling: letter sequences, weighted by their rarity;
- stems: word stems, likewise;
- theme: the conceptual vector in G;
- senses: the dictionary senses of the whole term, which synonyms share;
- entries: the senses and words that the dictionary's entries point to;
- encoder: the sentence encoder's vector;
- adapted: that vector, with the directions damped in which one concept's names differ.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from termloom.editor.cache import Embedded, reusing
from termloom.editor.encoder import Encoder
from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.labels.dictionary import entry_vectors, sense_vectors
from termloom.editor.labels.spelling import letter_grams, rarity
from termloom.editor.labels.stems import Stems
from termloom.editor.matrices import Vectors, scaled, unit
from termloom.model.general import General
from termloom.model.text.analysis import analyse
from vectors.conceptual.operators import normalise
from vectors.conceptual.rows import row_sizes

WORD_VIEWS = ("spelling", "theme", "senses", "entries", "encoder")
_SHRINKAGE = 1.0


@dataclass(frozen=True)
class Fit:
    """What the views take from one thesaurus's names. The last two are for the encoder."""

    gram_rarity: np.ndarray
    centre: np.ndarray | None = None
    damping: np.ndarray | None = None

    @classmethod
    def of(cls, catalogue: Catalogue, encoder: Encoder | None) -> "Fit":
        names = list(catalogue.names)
        gram_rarity = rarity(catalogue.named @ letter_grams(names))
        if not encoder:
            return cls(gram_rarity)
        encoded = encoder.remember(names)
        return cls(gram_rarity, encoded.mean(axis=0), _damping(catalogue, encoded))


@dataclass(frozen=True)
class Views:
    general: General
    encoder: Encoder | None
    stems: Stems
    fit: Fit

    @property
    def all(self) -> list[str]:
        plain = ["spelling", "stems", "theme", "senses", "entries"]
        return [*plain, "encoder", "adapted"] if self.encoder else plain

    @property
    def meaning(self) -> str:
        """The best single view of meaning."""
        return "adapted" if self.encoder else "theme"

    @property
    def common_meaning(self) -> str:
        """The best view of meaning that is the same for every thesaurus."""
        return "encoder" if self.encoder else "theme"

    def embed(
        self,
        texts: Sequence[str],
        views: Collection[str],
        remember: bool = True,
        earlier: Embedded | None = None,
    ) -> dict[str, Vectors]:
        """The texts' unit vectors in those of `views` that there are.

        Encodings are kept on disk if `remember` is set. `earlier` spares its texts the analysis.
        """
        vectors = {}
        if "spelling" in views:
            vectors["spelling"] = normalise(letter_grams(texts) * self.fit.gram_rarity)
        if "stems" in views:
            vectors["stems"] = self.stems.vectors(texts)
        vectors |= reusing(
            earlier, texts, lambda places: self._look_up([texts[n] for n in places], views)
        )
        if self.encoder and ("encoder" in views or "adapted" in views):
            encoded = self.encoder.remember(texts) if remember else self.encoder.encode(texts)
            if "encoder" in views:
                vectors["encoder"] = encoded
            if "adapted" in views:
                vectors["adapted"] = unit((encoded - self.fit.centre) @ self.fit.damping)
        return vectors

    def _look_up(self, texts: list[str], views: Collection[str]) -> dict[str, Vectors]:
        """The views that depend on the general lexicon alone."""
        general, language = self.general, self.stems.language
        vectors = {}
        if "theme" in views:
            vectors["theme"] = analyse(general, texts, language, nominal=True)
        if "senses" in views or "entries" in views:
            whole = general.term_rows(texts, language, inflected=True)
            vectors["senses"] = sense_vectors(general, whole)
            vectors["entries"] = entry_vectors(general, texts, whole, language)
        return vectors


def _damping(catalogue: Catalogue, encoded: np.ndarray) -> np.ndarray:
    """Within-class covariance normalisation: (Σ / mean variance + λI)^-½.

    Σ is the covariance of names about their concept's mean. λ grows as the pairs get fewer, so
    that a small thesaurus leaves the encoder nearly as it is.
    """
    means = scaled(catalogue.named @ encoded, row_sizes(catalogue.named).astype(np.float32))
    spread = (encoded - means[catalogue.owners]).astype(np.float64)
    variances, directions = np.linalg.eigh(spread.T @ spread)
    variances = np.maximum(variances, 0) / max(variances.mean(), 1e-9)
    shrinkage = _SHRINKAGE + 2 * encoded.shape[1] / max(len(encoded) - len(catalogue), 1)
    return ((directions / np.sqrt(variances + shrinkage)) @ directions.T).astype(np.float32)
