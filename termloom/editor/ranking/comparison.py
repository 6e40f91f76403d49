"""Texts beside every concept of a thesaurus."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from scipy import sparse

from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matrices import cosines, group_max, weighted_mean

_BLEND = {
    "spelling": 0.5,
    "stems": 0.15,
    "theme": 0.3,
    "senses": 0.2,
    "entries": 0.3,
    "encoder": 1.0,
    "adapted": 1.0,
}


def blend(similarities: Mapping[str, np.ndarray]) -> np.ndarray:
    """A weighted mean of the views, which is good enough to draw up a shortlist."""
    return weighted_mean(similarities, _BLEND)


class Comparison:
    """Cosines in each view, with every name and with each concept's `best` one.

    Every matrix has a column for each text. `hidden` gives each text concepts to treat as unknown,
    so that a concept of the thesaurus can be looked at as if it were new.
    """

    def __init__(
        self,
        index: LabelIndex,
        texts: Sequence[str],
        views: Collection[str] | None = None,
        hidden: sparse.csr_array | None = None,
        remember: bool = True,
    ) -> None:
        catalogue = index.catalogue
        self.index = index
        self.vectors = index.views.embed(texts, views or index.views.all, remember)
        self.names = {
            view: cosines(index.tables.names[view], vectors)
            for view, vectors in self.vectors.items()
        }
        self.visible = np.ones((len(catalogue), len(texts)), bool)
        if hidden is not None:
            self.visible[hidden.T.nonzero()] = False
            hidden_names = (hidden @ catalogue.named).T.nonzero()
            for similarities in self.names.values():
                similarities[hidden_names] = 0
        self.best = {view: group_max(catalogue.named, found) for view, found in self.names.items()}

    def centres(self, view: str) -> np.ndarray:
        """The cosine with the sum of each concept's names."""
        lengths = self.index.tables.concept_lengths[view]
        return (self.index.catalogue.named @ self.names[view]) / lengths[:, None]

    def families(self, view: str) -> np.ndarray:
        """The cosine with the sum of each concept's children."""
        lengths = self.index.tables.family_lengths[view]
        return (self.index.catalogue.children @ self.centres(view)) / lengths[:, None]

    def definitions(self, view: str) -> np.ndarray:
        """The cosine with each concept's definition, or 0 if it has none."""
        tables = self.index.tables
        found = np.zeros(self.visible.shape, np.float32)
        found[tables.defined] = cosines(tables.definitions[view], self.vectors[view])
        return found * self.visible

    def translations(self) -> np.ndarray:
        """Likeness in spelling to a label in another language: names and loans cross languages."""
        found = cosines(self.index.tables.translations, self.vectors["spelling"])
        return group_max(self.index.catalogue.translated, found) * self.visible
