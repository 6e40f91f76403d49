"""The few concepts that deserve a closer look, and the evidence that every ranker has on them."""

import numpy as np
from scipy import sparse

from termloom.editor.matrices import strongest
from termloom.editor.ranking.comparison import Comparison, blend
from termloom.editor.ranking.ranker import Features
from vectors.conceptual.rows import row_sizes


class Shortlist:
    """Each text's candidate concepts. Those that score minus infinity only fill the rows."""

    def __init__(self, scores: np.ndarray, count: int) -> None:
        self.concepts = strongest(scores, count)
        self.texts = np.arange(len(self.concepts))[:, None]
        self.valid = self.pick(scores) > -np.inf

    def pick(self, values: np.ndarray) -> np.ndarray:
        """From a matrix of concepts by texts, the candidates' cells."""
        return values[self.concepts, self.texts]

    def follow(self, links: sparse.csr_array) -> "Linked":
        return Linked(links, self.concepts)


class Linked:
    """What the candidates link to (their names, parents or so on), as one flat list of items."""

    def __init__(self, links: sparse.csr_array, concepts: np.ndarray) -> None:
        rows = links[concepts.ravel()]
        self.shape = concepts.shape
        self.sizes = row_sizes(rows)
        self.targets = rows.indices
        self.candidates = np.repeat(np.arange(concepts.size), self.sizes)
        self.texts = self.candidates // concepts.shape[1]

    def pick(self, values: np.ndarray) -> np.ndarray:
        """From a matrix of targets by texts, the items' cells."""
        return values[self.targets, self.texts]

    def max(self, values: np.ndarray) -> np.ndarray:
        """For each candidate, the greatest of its items' values, or 0 if it has no item."""
        best = np.where(self.sizes > 0, -np.inf, 0).astype(np.result_type(values, np.float32))
        np.maximum.at(best, self.candidates, values.astype(best.dtype, copy=False))
        return best.reshape(self.shape)

    def sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.candidates, values, len(self.sizes)).reshape(self.shape)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return self.sum(values) / np.maximum(self.sizes, 1).reshape(self.shape)

    def argmax(self, values: np.ndarray) -> np.ndarray:
        """The place in the list of each candidate's first best item. Each must have an item."""
        best = np.flatnonzero(values == self.max(values).ravel()[self.candidates])
        return best[np.diff(self.candidates[best], prepend=-1) > 0].reshape(self.shape)


def behind_best(values: np.ndarray) -> np.ndarray:
    """Each candidate's lead over the best of the others; negative for all but the first."""
    descending = -np.sort(-values, axis=1)
    first, second = descending[:, [0]], descending[:, [min(1, values.shape[1] - 1)]]
    return values - np.where(values == first, second, first)


def name_features(comparison: Comparison, shortlist: Shortlist, names: Linked) -> Features:
    """In each view, how near the text is to each candidate's best name, and to all its names."""
    features: Features = {}
    for view, by_name in comparison.names.items():
        best = shortlist.pick(comparison.best[view])
        length = comparison.index.tables.concept_lengths[view][shortlist.concepts]
        features |= {
            f"best name by {view}": best,
            f"lead by {view}": behind_best(best),
            f"all names by {view}": names.sum(names.pick(by_name)) / length,
        }
    return features


def term_features(comparison: Comparison, shortlist: Shortlist, names: Linked) -> Features:
    """The same and more, for a text that is a term and so can be like a name as a whole."""
    index = comparison.index
    features = name_features(comparison, shortlist, names)
    preferred = index.catalogue.preferred[shortlist.concepts]
    for view, by_name in comparison.names.items():
        features[f"preferred name by {view}"] = by_name[preferred, shortlist.texts]
    nearest = names.targets[names.argmax(names.pick(comparison.names[index.views.meaning]))]
    standing = {name: count[shortlist.concepts] for name, count in index.catalogue.standing.items()}
    return features | standing | {"crowding": index.tables.crowding[nearest]}


def nearest_names(comparison: Comparison, names: Linked) -> np.ndarray:
    """The name of each candidate that is nearest the text, all views considered."""
    nearness = blend({view: names.pick(found) for view, found in comparison.names.items()})
    return names.targets[names.argmax(nearness)]
