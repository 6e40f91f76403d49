"""How near a document's theme is to a query's.

A theme is a vector in GS: its G part comes from analysing the text, and its S part is the text's
subjects, spread to the concepts around them. The words themselves and the encoder also count.
"""

import math
import zlib
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from termloom.editor.indexing.passages import split_passages
from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.labels.spelling import content_stems, rarity
from termloom.editor.matrices import Vectors, cosines, incidence, runs, unit, weighted_mean
from termloom.model.text.analysis import analyse
from vectors.conceptual.operators import compact, normalise

_WEIGHTS = {"general": 0.08, "speciality": 0.45, "words": 0.15, "encoder": 0.6}
_PASSAGES = 48  # read from each document, evenly spaced
_SPREAD = 0.5
_STEM_COLUMNS = 1 << 20

Themes = dict[str, Vectors]  # each part has a row for a text
Subjects = Mapping[str, float]  # URIs with their scores


def text_parts(index: LabelIndex, texts: Sequence[str], remember: bool = False) -> Themes:
    """The parts of each text's theme that do not depend on the thesaurus."""
    samples = [_sample(text) for text in texts]
    passages = [passage for sample in samples for passage in sample]
    summed = runs([len(sample) for sample in samples])
    parts = {
        "general": compact(summed @ analyse(index.general, passages, index.language)),
        "words": _stem_counts(texts, index.language),
    }
    if index.encoder:
        encode = index.encoder.remember if remember else index.encoder.encode
        parts["encoder"] = unit(summed @ encode(passages))
    return parts


def subject_part(catalogue: Catalogue, subjects: Sequence[Subjects]) -> Themes:
    """Each text's subjects, spread to their parents and related concepts."""
    numbers = {uri: number for number, uri in enumerate(catalogue.uris)}
    rows = [{numbers[uri]: row[uri] for uri in row if uri in numbers} for row in subjects]
    own = incidence([list(row) for row in rows], len(catalogue))
    own.data[:] = [score for row in rows for score in row.values()]
    around = normalise(2 * catalogue.parents + catalogue.related)
    return {"speciality": normalise(own + _SPREAD * (own @ around))}


def likeness(documents: Themes, queries: Themes) -> dict[str, np.ndarray]:
    """For each part, the cosines of documents by queries. Words count by their rarity."""
    weights = rarity(documents["words"])
    documents, queries = (
        parts | {"words": normalise(parts["words"] * weights)} for parts in (documents, queries)
    )
    return {part: cosines(documents[part], queries[part]) for part in queries}


def relevance(parts: dict[str, np.ndarray]) -> np.ndarray:
    return weighted_mean(parts, _WEIGHTS)


def _sample(text: str) -> list[str]:
    passages = list(split_passages(text))
    return passages[:: max(1, math.ceil(len(passages) / _PASSAGES))]


def _stem_counts(texts: Sequence[str], language: str) -> sparse.csr_array:
    rows = [
        [zlib.crc32(stem.encode()) % _STEM_COLUMNS for stem in content_stems(text, language)]
        for text in texts
    ]
    counts = incidence(rows, _STEM_COLUMNS)
    counts.sum_duplicates()
    return counts.log1p()
