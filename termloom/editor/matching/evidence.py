"""Evidence that a term is another name for a concept."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist
from scipy import sparse

from loaders.labels import abbreviates
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.labels.spelling import acronym, letters
from termloom.editor.ranking.alignment import Alignment
from termloom.editor.ranking.comparison import Comparison, blend
from termloom.editor.ranking.ranker import Evidence, Features
from termloom.editor.ranking.shortlist import (
    Linked,
    Shortlist,
    behind_best,
    nearest_names,
    term_features,
)
from vectors.conceptual.rows import row_sizes

_CANDIDATES = 40


def match_evidence(
    index: LabelIndex, keys: Sequence[str], hidden: sparse.csr_array | None = None
) -> Evidence:
    catalogue, meaning = index.catalogue, index.views.meaning
    comparison = Comparison(index, keys, hidden=hidden)
    alignment = Alignment(index, keys)
    translation = comparison.translations()
    abbreviation = index.abbreviations.likeness(keys) * comparison.visible

    nearness = blend(comparison.best)
    scores = nearness + 0.3 * comparison.centres(meaning)
    scores += 0.03 * catalogue.standing["count of names"][:, None]
    scores += 0.15 * translation + 0.4 * abbreviation
    allowed = comparison.visible & ~catalogue.heading[:, None]
    shortlist = Shortlist(np.where(allowed, scores, -np.inf), _CANDIDATES)

    names, around = shortlist.follow(catalogue.named), shortlist.follow(catalogue.surroundings)
    features = {
        "score": shortlist.pick(scores),
        "lead": behind_best(shortlist.pick(scores)),
        "translation": shortlist.pick(translation),
        "abbreviation": shortlist.pick(abbreviation),
        "letters in order": names.max(_spelled_out(index, keys, names)),
        "text in dictionary": row_sizes(comparison.vectors["senses"])[:, None] > 0,
        "text is acronym": np.array([[key != key.lower()] for key in keys]),
        "text in surroundings": alignment.surroundings(around, around.pick(comparison.visible)),
    }
    for view in ("stems", meaning):
        features[f"definition by {view}"] = shortlist.pick(comparison.definitions(view))
    features |= term_features(comparison, shortlist, names) | alignment.features(names)
    features |= _typing_features(index, keys, names)
    features |= _kin_features(comparison, shortlist, nearness)
    return Evidence(shortlist.concepts, shortlist.valid, features, nearest_names(comparison, names))


def _kin_features(comparison: Comparison, shortlist: Shortlist, nearness: np.ndarray) -> Features:
    """How near the text is to the concepts that are linked to each candidate."""
    catalogue = comparison.index.catalogue
    links = {
        "parents": catalogue.parents,
        "children": catalogue.children,
        "related": catalogue.related,
    }
    features = {}
    for relation, matrix in links.items():
        linked = shortlist.follow(matrix)
        for view, values in (("blend", nearness), ("spelling", comparison.best["spelling"])):
            features[f"best of {relation} by {view}"] = linked.max(linked.pick(values))
        features[f"mean of {relation}"] = linked.mean(linked.pick(nearness))
    return features


def _typing_features(index: LabelIndex, keys: Sequence[str], names: Linked) -> Features:
    """How few slips of the hand lie between the text and a name."""
    distinct, places = np.unique(names.targets, return_inverse=True)
    spelled = [letters(index.catalogue.names[name]) for name in distinct.tolist()]
    ours = np.array(spelled, object)[places]
    theirs = np.array([letters(key) for key in keys], object)[names.texts]
    slips = cpdist(ours, theirs, scorer=OSA.distance).astype(np.float32)
    return {
        "fewest slips": names.max(0.5**slips),
        "letters alike": names.max(cpdist(ours, theirs, scorer=OSA.normalized_similarity)),
    }


def _spelled_out(index: LabelIndex, keys: Sequence[str], names: Linked) -> np.ndarray:
    """Whether an acronym's letters can be found in the other text: QCD, quantum chromodynamics."""
    ours = index.abbreviations.is_acronym[names.targets]
    theirs = np.array([bool(acronym(key)) for key in keys])[names.texts]
    found = np.zeros(len(ours), np.float32)
    for item in np.flatnonzero(ours != theirs):
        name, key = index.catalogue.names[names.targets[item]], keys[names.texts[item]]
        short, long = (name, key) if ours[item] else (key, name)
        found[item] = abbreviates(acronym(short).upper(), long)
    return found
