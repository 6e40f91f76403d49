"""Evidence that a concept is a subject of a passage.

A subject is usually named, whole or in part; it is a concept that the thesaurus says much about;
and it agrees with the passage's other subjects and with its theme.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from termloom.editor.indexing.passages import Tokens
from termloom.editor.indexing.tables import SubjectTables
from termloom.editor.indexing.wording import Wording
from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.ranking.comparison import Comparison
from termloom.editor.ranking.ranker import Evidence, Features
from termloom.editor.ranking.shortlist import Shortlist, name_features
from vectors.conceptual.rows import row_sizes

_CANDIDATES, _CANDIDATES_WITHOUT_ENCODER = 32, 14
_LEAST_COVERAGE = 0.4


def subject_evidence(tables: SubjectTables, passages: Sequence[str]) -> tuple[Evidence, Wording]:
    index, catalogue = tables.index, tables.index.catalogue
    tokens = Tokens(passages, index.language)
    stems = np.array([tables.stem_numbers.get(s, -1) for s in tokens.stems], np.int32)[tokens.forms]
    known = np.flatnonzero(stems >= 0)
    present = sparse.csr_array(
        (np.ones(len(known), bool), (tokens.owners[known], stems[known])),
        shape=(len(passages), len(tables.stem_numbers)),
    ).astype(np.float32)

    named = _named(tables, present)
    profile = (present @ tables.profiles).toarray()
    scores = named.toarray() + 0.25 * profile + tables.prior
    comparison = None
    if index.encoder:
        comparison = Comparison(index, passages, ["encoder", "adapted"], remember=False)
        scores += 1.2 * (comparison.best["encoder"] + comparison.best["adapted"]).T
    shortlist = Shortlist(scores.T, _CANDIDATES if comparison else _CANDIDATES_WITHOUT_ENCODER)

    wording = Wording(tables, tokens, stems, shortlist)
    features = wording.features()
    # Only the excess over the thesaurus's own habit says that a concept is much used.
    for name, count in catalogue.standing.items():
        features[name] = count[shortlist.concepts] - count.mean()
    features |= {
        "profile": shortlist.pick(profile.T),
        "words in passage": np.log1p(tokens.counts)[:, None],
        "theme": _theme(tables, present, shortlist),
        "named entity": tables.entities[shortlist.concepts],
        "entity named": tables.entities[shortlist.concepts] * features["whole"],
    }
    features |= _kin_named(catalogue, shortlist, features["whole"])
    valid = shortlist.valid & (tokens.counts > 0)[:, None]
    if comparison:
        features |= _meaning(comparison, shortlist) | _rivalry(comparison, shortlist, features)
    else:
        valid &= features["profile"] + features["coverage"] > 0
    return Evidence(shortlist.concepts, valid, features, wording.names), wording


def _named(tables: SubjectTables, present: sparse.csr_array) -> sparse.csr_array:
    """Passages by concepts: the square of the greatest share of a phrase that the passage holds."""
    shares = present @ tables.phrases.shares
    kept = np.flatnonzero(shares.data >= _LEAST_COVERAGE)
    rows = np.searchsorted(shares.indptr, kept, side="right") - 1
    width = len(tables.index.catalogue)
    cells, inverse = np.unique(
        rows * width + tables.phrases.concepts[shares.indices[kept]], return_inverse=True
    )
    best = np.zeros(len(cells), np.float32)
    np.maximum.at(best, inverse, shares.data[kept] ** 2)
    return sparse.csr_array((best, np.divmod(cells, width)), shape=(present.shape[0], width))


def _theme(tables: SubjectTables, present: sparse.csr_array, shortlist: Shortlist) -> np.ndarray:
    """The cosine in G between the passage and each candidate."""
    themes = (present @ tables.stem_themes).toarray()
    themes /= np.maximum(np.linalg.norm(themes, axis=1, keepdims=True), 1e-9)
    axes, weights = tables.theme_axes[shortlist.concepts], tables.theme_weights[shortlist.concepts]
    return np.einsum("tca,tca->tc", themes[shortlist.texts[..., None], axes], weights)


def _kin_named(catalogue: Catalogue, shortlist: Shortlist, whole: np.ndarray) -> Features:
    """How many of the concepts that the passage names are linked to each candidate."""
    rows, columns = np.nonzero(whole)
    named = sparse.csr_array(
        (np.ones(len(rows), np.float32), (rows, shortlist.concepts[rows, columns])),
        shape=(len(whole), len(catalogue)),
    )
    parents = named @ catalogue.parents
    linked = {
        "related": named @ catalogue.related,
        "children": parents,
        "parents": named @ catalogue.children,
    }
    features = {
        f"{relation} named": np.log1p(_cells(counts, shortlist))
        for relation, counts in linked.items()
    }
    above = shortlist.follow(catalogue.parents)
    shared = above.sum(parents[above.texts, above.targets]) if len(above.targets) else 0
    own = whole * row_sizes(catalogue.parents)[shortlist.concepts]
    return features | {"siblings named": np.log1p(shared - own)}


def _cells(matrix: sparse.csr_array, shortlist: Shortlist) -> np.ndarray:
    rows = np.repeat(shortlist.texts, shortlist.concepts.shape[1])
    return matrix[rows, shortlist.concepts.ravel()].reshape(shortlist.concepts.shape)


def _meaning(comparison: Comparison, shortlist: Shortlist) -> Features:
    catalogue = comparison.index.catalogue
    features = name_features(comparison, shortlist, shortlist.follow(catalogue.named))
    around = shortlist.follow(catalogue.surroundings)
    for view, best in comparison.best.items():
        features[f"surroundings by {view}"] = around.mean(around.pick(best))
    return features


def _rivalry(comparison: Comparison, shortlist: Shortlist, features: Features) -> Features:
    """Whether a candidate is near the passage in its own right, or only through a better one."""
    index = comparison.index
    labels = index.catalogue.preferred[shortlist.concepts]
    vectors = index.tables.names["encoder"][labels]
    passages = comparison.vectors["encoder"]
    alike = vectors @ vectors.transpose(0, 2, 1)
    alike *= 1 - np.eye(alike.shape[1], dtype=np.float32)
    near = np.einsum("tcd,td->tc", vectors, passages)
    earlier = np.tri(alike.shape[1], k=-1, dtype=np.float32)
    # The partial correlation with the passage, given each rival that ranks higher.
    left = (near[:, :, None] - alike * near[:, None]) / np.sqrt(1.01 - alike**2)
    words = index.stems.of_names[labels]
    by_word = (passages @ index.tables.words["encoder"].T)[shortlist.texts[..., None], words]
    return {
        "label by encoder": near,
        "like a better one": (alike * earlier).max(axis=2),
        "like a named one": (alike * features["together"][:, None]).max(axis=2),
        "like the others": alike.mean(axis=2),
        "own likeness": np.where(earlier, left, near[..., None]).min(axis=2),
        "least fitting word": np.where(words >= 0, by_word, 1).min(axis=2),
        "rank": np.log1p(np.arange(near.shape[1]))[None],
    }
