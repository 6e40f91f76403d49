"""What subject indexing prepares once for a thesaurus, so that a title takes microseconds."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termloom.editor.cache import Content
from termloom.editor.labels.catalogue import PREFERRED
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.labels.spelling import content_words, rarity, stem
from termloom.editor.labels.stems import LONGEST_NAME, padded
from termloom.editor.matrices import incidence, runs
from termloom.model.arrays import Strings
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import row_entries, row_sizes, scale_rows

_THEME_COMPONENTS = 16
_PROFILE_COMPONENTS = 24
_USUAL_SENSE = 0.5  # the least share of a word's uses
_ADJECTIVE_SENSE = 0.1  # "British" is a language and a people too


class _Phrase(NamedTuple):
    concept: int
    derived: bool
    name: int  # that it is, or that led to it
    key: str


@dataclass(frozen=True)
class Phrases:
    """A *phrase* is a concept's name, or what the dictionary derives from one.

    `stems`, `digests` and `weights` have a column for each word of a phrase.
    """

    of_concepts: sparse.csr_array
    concepts: np.ndarray
    names: np.ndarray
    stems: np.ndarray
    digests: np.ndarray
    weights: np.ndarray  # each word's share of the phrase's rarity
    shares: sparse.csr_array  # the same, as stems by phrases; nothing for a heading's
    sizes: np.ndarray
    rarity: np.ndarray
    acronym: np.ndarray
    derived: np.ndarray
    preferred: np.ndarray
    everyday: np.ndarray  # how common it is in general language


@dataclass(frozen=True)
class SubjectTables:
    index: LabelIndex
    stems: Strings  # those of the phrases
    phrases: Phrases
    profiles: sparse.csr_array  # stems by concepts
    stem_themes: sparse.csr_array  # stems by the axes of G
    theme_axes: np.ndarray  # each concept's strongest axes,
    theme_weights: np.ndarray  # and their intensities
    entities: np.ndarray
    prior: np.ndarray

    @classmethod
    def build(cls, index: LabelIndex) -> "SubjectTables":
        catalogue, language = index.catalogue, index.language
        owners = catalogue.owners.tolist()
        stated = [_Phrase(owners[n], False, n, key) for n, key in enumerate(catalogue.names)]
        listed = sorted(stated + _derived_phrases(index))
        words = [content_words(phrase.key, language)[-LONGEST_NAME:] for phrase in listed]
        stems = sorted({stem(word, language) for phrase in words for word in phrase})
        phrases, uses = _phrases(index, listed, words, stems)
        standing = catalogue.standing["count of names"] + catalogue.standing["count of related"]
        theme_axes, theme_weights = _concept_themes(index)
        return cls(
            index=index,
            stems=Strings.of(stems),
            phrases=phrases,
            profiles=_profiles(index, uses),
            stem_themes=_stem_themes(index, stems),
            theme_axes=theme_axes,
            theme_weights=theme_weights,
            entities=_entities(index),
            prior=np.where(catalogue.heading, -np.inf, 0.04 * standing).astype(np.float32),
        )

    def content(self) -> Content:
        """All that `restore` needs beside the index."""
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name != "index"}

    @classmethod
    def restore(cls, content: Content, index: LabelIndex) -> "SubjectTables":
        """From the `content` as a Cache gives it back."""
        phrases: Content = {"phrases": Phrases(**content["phrases"])}
        return cls(index, **content | phrases)

    @cached_property
    def stem_numbers(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self.stems)}


def word_digests(words: Sequence[str]) -> list[int]:
    """A number for each word that tells it from others with its stem. A plural's s is left out."""
    return [zlib.crc32(word.removesuffix("s").encode()) >> 1 for word in words]


def _phrases(
    index: LabelIndex, listed: list[_Phrase], words: list[list[str]], stems: list[str]
) -> tuple[Phrases, sparse.csr_array]:
    """The table, and how many of each concept's phrases hold each stem."""
    catalogue, general = index.catalogue, index.general
    concepts = np.array([phrase.concept for phrase in listed])
    derived = np.array([phrase.derived for phrase in listed])
    names = np.array([phrase.name for phrase in listed])
    keys = [phrase.key for phrase in listed]
    numbers = {text: number for number, text in enumerate(stems)}
    numbered = [[numbers[stem(word, index.language)] for word in phrase] for phrase in words]

    of_concepts = runs(np.bincount(concepts))
    holds = incidence([sorted(set(phrase)) for phrase in numbered], len(stems))
    uses = of_concepts @ holds
    phrase_stems, stem_rarity = padded(numbered), rarity(uses)
    weights = np.append(stem_rarity, np.float32(0))[phrase_stems]
    totals = np.maximum(weights.sum(axis=1), 1e-6)
    terms = general.term_rows(keys, index.language, inflected=True)
    phrases = Phrases(
        of_concepts=of_concepts,
        concepts=concepts,
        names=names,
        stems=phrase_stems,
        digests=padded([word_digests(phrase) for phrase in words]),
        weights=weights / totals[:, None],
        shares=scale_rows(holds * stem_rarity, ~catalogue.heading[concepts] / totals).T.tocsr(),
        sizes=np.maximum((phrase_stems >= 0).sum(axis=1), 1),
        rarity=np.minimum(totals, 2),
        acronym=np.array([key != key.lower() and key.isalpha() for key in keys]),
        derived=derived,
        preferred=~derived & (catalogue.kinds[names] == PREFERRED),
        everyday=np.where(terms >= 0, np.log1p(general.term_frequency[terms]), 0),
    )
    return phrases, uses


def _derived_phrases(index: LabelIndex) -> list[_Phrase]:
    """The dictionary's synonyms and adjectives, such as "Holland" and "Dutch" for "Netherlands"."""
    general, catalogue = index.general, index.catalogue
    usual = sparse.csr_array(index.tables.names["senses"] ** 2 >= _USUAL_SENSE, dtype=np.float32)
    adjectives = usual @ general.relation("pertains").T.tocsr()
    found: dict[tuple[int, str], int] = {}
    for reached, least_share in ((adjectives, _ADJECTIVE_SENSE), (usual, _USUAL_SENSE)):
        for name, sense in sorted(zip(*reached.nonzero(), strict=True)):
            for term in general.words_of(sense, index.language):
                senses, shares = row_entries(general.term_senses, term)
                if shares[senses == sense].sum() >= least_share:
                    found.setdefault((catalogue.owners[name], general.term_keys[term]), name)
    stated = set(zip(catalogue.owners, catalogue.names, strict=True))
    return [
        _Phrase(concept, True, name, key)
        for (concept, key), name in found.items()
        if (concept, key) not in stated
    ]


def _entities(index: LabelIndex) -> np.ndarray:
    """Whether each concept is a place, a body or a person, by the dictionary or by its siblings."""
    catalogue = index.catalogue
    is_instance = row_sizes(index.general.relation("instance")) > 0
    own = np.maximum.reduceat(index.tables.names["senses"] ** 2 @ is_instance, catalogue.preferred)
    families = (catalogue.children @ own) / np.maximum(row_sizes(catalogue.children), 1)
    inherited = (catalogue.parents @ families) / np.maximum(row_sizes(catalogue.parents), 1)
    return ((own + inherited) / 2).astype(np.float32)


def _profiles(index: LabelIndex, uses: sparse.csr_array) -> sparse.csr_array:
    """The words of a concept's names and, more faintly, of its neighbours'."""
    own = normalise(uses.sqrt() * rarity(uses))
    around = normalise(index.catalogue.surroundings @ own)
    return compact(own + around, _PROFILE_COMPONENTS).T.tocsr()


def _stem_themes(index: LabelIndex, stems: list[str]) -> sparse.csr_array:
    """The G vector of each stem that a name has, weighted by its rarity."""
    known = index.stems
    rows = [[known.numbers[text]] if text in known.numbers else [] for text in stems]
    by_word = incidence(rows, known.unknown) * known.rarity[: known.unknown]
    return by_word @ compact(index.tables.words["theme"], _THEME_COMPONENTS)


def _concept_themes(index: LabelIndex) -> tuple[np.ndarray, np.ndarray]:
    concepts = compact(index.catalogue.named @ index.tables.names["theme"], _THEME_COMPONENTS)
    filled = np.arange(_THEME_COMPONENTS) < row_sizes(concepts)[:, None]
    axes, weights = np.zeros(filled.shape, np.int32), np.zeros(filled.shape, np.float32)
    axes[filled], weights[filled] = concepts.indices, concepts.data
    return axes, weights
