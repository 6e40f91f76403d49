"""What subject indexing prepares once for a thesaurus, so that a title takes microseconds."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from termloom.editor.catalogue import PREFERRED, degrees, incidence
from termloom.editor.label_index import LONGEST_NAME, LabelIndex, padded
from termloom.editor.spelling import content_words, rarity, stem
from termloom.model.arrays import Strings
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import row_entries, scale_rows

_THEME_COMPONENTS = 16
_PROFILE_COMPONENTS = 24
_USUAL_SENSE = 0.5  # the least share of a word's uses
_ADJECTIVE_SENSE = 0.1  # "British" is a language and a people too


class SubjectTables:
    """A *phrase* is a concept's name, or what the dictionary derives from one."""

    def __init__(self, index: LabelIndex, arrays: dict[str, Any]) -> None:
        self.index = index
        self.arrays = arrays

    def __getitem__(self, name: str) -> Any:
        return self.arrays[name]

    @cached_property
    def stem_numbers(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self["stems"])}

    @cached_property
    def owners(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.index.catalogue)), degrees(self["phrased"]))

    @classmethod
    def build(cls, index: LabelIndex) -> "SubjectTables":
        catalogue, general, language = index.catalogue, index.general, index.language
        phrases = [
            (owner, False, name, catalogue.names[name])
            for name, owner in enumerate(catalogue.owners)
        ]
        phrases = sorted(phrases + _derived_phrases(index))
        owners, derived, names = (np.array([phrase[i] for phrase in phrases]) for i in range(3))
        keys = [key for *_, key in phrases]
        words = [content_words(key, language)[-LONGEST_NAME:] for key in keys]
        stems = sorted({stem(word, language) for phrase in words for word in phrase})
        tables = cls(index, {"stems": Strings.of(stems)})
        numbered = [[tables.stem_numbers[stem(w, language)] for w in phrase] for phrase in words]

        phrased = incidence([[owner] for owner in owners], len(catalogue)).T.tocsr()
        holds = incidence([sorted(set(phrase)) for phrase in numbered], len(stems))
        weights = rarity(phrased @ holds)
        phrase_stems = padded(numbered)
        phrase_weights = np.append(weights, np.float32(0))[phrase_stems]
        totals = np.maximum(phrase_weights.sum(axis=1), 1e-6)
        digests = padded([word_digests(phrase).tolist() for phrase in words])
        terms = general.term_rows(keys, language, inflected=True)
        subject = ~catalogue.heading
        standing = catalogue.standing
        tables.arrays |= {
            "phrased": phrased,
            "phrase names": names,
            "phrase stems": phrase_stems,
            "phrase digests": digests,
            "phrase sizes": np.maximum((phrase_stems >= 0).sum(axis=1), 1),
            "phrase weights": phrase_weights / totals[:, None],
            "phrase rarity": np.minimum(totals, 2),
            "phrase shares": scale_rows(holds * weights, subject[owners] / totals).T.tocsr(),
            "acronyms": np.array([key != key.lower() and key.isalpha() for key in keys]),
            "derived": derived,
            "preferred": ~derived & (catalogue.kinds[names] == PREFERRED),
            "everyday": np.where(terms >= 0, np.log1p(general.term_frequency[terms]), 0),
            "entities": _entities(index),
            "profiles": _profiles(index, phrased @ holds, weights),
            "prior": np.where(
                subject, 0.04 * (standing["count of names"] + standing["count of related"]), -np.inf
            ).astype(np.float32),
        }
        tables.arrays |= _themes(index, stems)
        return tables


def word_digests(words: Sequence[str]) -> np.ndarray:
    """A number for each word that tells it from others with its stem. A plural's s is left out."""
    return np.array([zlib.crc32(word.removesuffix("s").encode()) >> 1 for word in words], np.int32)


def _usual_senses(index: LabelIndex) -> sparse.csr_array:
    return sparse.csr_array(index.arrays["names senses"] ** 2 >= _USUAL_SENSE, dtype=np.float32)


def _derived_phrases(index: LabelIndex) -> list[tuple[int, bool, int, str]]:
    """Synonyms and adjectives from the dictionary, such as "Holland" and "Dutch" for "Netherlands".

    Each comes with its concept, True, and the name that led to it.
    """
    general, catalogue = index.general, index.catalogue
    senses = _usual_senses(index)
    adjectives = senses @ general.relation("pertains").T.tocsr()
    found: dict[tuple[int, str], int] = {}
    for reached, least_share in ((adjectives, _ADJECTIVE_SENSE), (senses, _USUAL_SENSE)):
        for name, sense in sorted(zip(*reached.nonzero(), strict=True)):
            for term in general.words_of(sense, index.language):
                own, shares = row_entries(general.term_senses, term)
                if shares[own == sense].sum() >= least_share:
                    found.setdefault((catalogue.owners[name], general.term_keys[term]), name)
    stated = set(zip(catalogue.owners, catalogue.names, strict=True))
    return [(pair[0], True, name, pair[1]) for pair, name in found.items() if pair not in stated]


def _entities(index: LabelIndex) -> np.ndarray:
    """Whether each concept is a place, a body or a person, by the dictionary or by its siblings."""
    catalogue = index.catalogue
    instances = index.arrays["names senses"] ** 2 @ (
        degrees(index.general.relation("instance")) > 0
    )
    own = np.maximum.reduceat(instances, catalogue.preferred)
    families = (catalogue.children @ own) / np.maximum(degrees(catalogue.children), 1)
    inherited = (catalogue.parents @ families) / np.maximum(degrees(catalogue.parents), 1)
    return ((own + inherited) / 2).astype(np.float32)


def _profiles(index: LabelIndex, uses: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """Stems by concepts: the words of a concept's names and, more faintly, of its neighbours'."""
    own = normalise(uses.sqrt() * weights)
    around = normalise(index.catalogue.surroundings @ own)
    return compact(own + around, _PROFILE_COMPONENTS).T.tocsr()


def _themes(index: LabelIndex, stems: list[str]) -> dict[str, Any]:
    """The G vector of each stem, weighted by its rarity, and of each concept's strongest axes."""
    rows = [[index.stem_numbers[text]] if text in index.stem_numbers else [] for text in stems]
    by_word = incidence(rows, len(index.stem_numbers)) * index.arrays["stem rarity"][:-1]
    concepts = compact(index.catalogue.named @ index.arrays["names theme"], _THEME_COMPONENTS)
    filled = np.arange(_THEME_COMPONENTS) < degrees(concepts)[:, None]
    axes, weights = np.zeros(filled.shape, np.int32), np.zeros(filled.shape, np.float32)
    axes[filled], weights[filled] = concepts.indices, concepts.data
    return {
        "stem themes": by_word @ compact(index.arrays["words theme"], _THEME_COMPONENTS),
        "theme axes": axes,
        "theme weights": weights,
    }
