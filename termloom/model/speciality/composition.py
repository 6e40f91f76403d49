"""The vectors of senses and terms, as sums of what their texts and their kin mean."""

import numpy as np
from scipy.sparse import csr_array, vstack

from termloom.model.columns import take
from termloom.model.speciality.interpretation import Interpretation
from termloom.model.speciality.learned import unfolded
from termloom.model.speciality.names import mentioned_senses
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import (
    matrix,
    row_numbers,
    row_sizes,
    row_sums,
    scale_rows,
    select,
    with_values,
)
from vectors.conceptual.tree import spread

# The parts of a concept's Kern, against 1 for its labels.
_DEFINITION = 0.7
_KIN = 0.45
# The parts of a sense's Ext, against 1 for its concept's place in the hierarchy.
_NAMED_IN_LABELS = 0.9
_NAMED_IN_DEFINITIONS = 0.4
_UNFOLDED = 0.3
# What a term's own wording counts for against its concept. An alternative label often names
# something narrower.
_PREFERRED_WORDING, _OTHER_WORDING = 0.3, 1.2
_TERM_COMPONENTS = 48
_COMMON = 2.0  # a word that weighs this much in the domain's sample tells half as much


class Composition:
    def __init__(self, read: Interpretation) -> None:
        reader = read.reader
        self.read, self.inventory = read, reader.inventory
        self._labelled = normalise(reader.labels.matrix @ read.label_vectors)
        # Texts × senses: the speciality's own terms inside each label, and inside each definition.
        self._in_labels, self._in_definitions = (
            mentioned_senses(reader.mentions(texts), reader.name_senses, self._labelled, vectors)
            for texts, vectors in (
                (reader.labels, read.label_vectors),
                (reader.definitions, read.definition_vectors),
            )
        )

    def kerns(self, given: csr_array) -> csr_array:
        """Each sense's vector in G: N(N(labels + definitions) + kin) + `given`.

        A concept that cannot be read takes after its nearest kin that can; with none, it is null.
        """
        inventory, count = self.inventory, len(self.inventory.concepts)
        kerns = compact(
            normalise(self._own_vectors() + normalise(self.read.kin_themes) * _KIN) + given
        )
        concepts = spread(
            kerns[:count], inventory.broader + inventory.broader.T + inventory.related
        )
        entries = kerns[count:] + self.read.evokes[count:] @ concepts
        return compact(vstack([concepts, entries], format="csr"))

    def extensions(self, tree: csr_array, kerns: csr_array, axis_mapping: csr_array) -> csr_array:
        """Each sense's Ext: the places in `tree` of its concept and of those in its text."""
        evokes = self.read.evokes
        named = self.read.reader.labels.matrix @ self._in_labels * _NAMED_IN_LABELS
        named += self._defined(self._in_definitions) * _NAMED_IN_DEFINITIONS
        # An entry that defines no concept also lies near those that share its theme.
        loose = select(kerns, (row_sizes(evokes) == 0)[row_numbers(kerns)])
        return (named @ evokes + evokes) @ tree + unfolded(loose, axis_mapping) * _UNFOLDED

    def term_vectors(self, kerns: csr_array) -> tuple[csr_array, csr_array]:
        """Each term's vector from its wording alone, and from its wording and its senses."""
        inventory, labels = self.inventory, self.read.label_vectors
        namings = take(inventory.namings, np.flatnonzero(inventory.namings.label >= 0))

        def summed(weights: np.ndarray) -> csr_array:
            shape = len(inventory.terms), labels.shape[0]
            return matrix(namings.term, namings.label, weights, shape) @ labels

        kept = np.where(namings.weight < 1, _OTHER_WORDING, _PREFERRED_WORDING)
        kept[inventory.acronyms[namings.label]] = 0
        vectors = summed(namings.weight * kept) + inventory.term_senses @ kerns
        return compact(summed(namings.weight)), compact(vectors, _TERM_COMPONENTS)

    def telling_senses(self) -> csr_array:
        """Senses × the general senses of their labels' words, less those common in the speciality.

        Among hundreds of industries, "shipbuilding" says where a concept belongs, "industry" not.
        """
        senses, words = self.read.label_senses, self.read.domain.words
        common = words.data @ self.read.reader.general.term_senses[words.indices].sign()
        return with_values(senses, senses.data / (1 + common[senses.indices] / _COMMON))

    def _own_vectors(self) -> csr_array:
        """Each sense's vector in G from its own text.

        A definition is read twice: with general words alone, then with the speciality's terms in
        the meanings that the first reading gave them.
        """
        definitions = self.read.definition_vectors
        first = compact(self._labelled + self._defined(definitions) * _DEFINITION)
        reread = normalise(definitions + self._in_definitions @ first)
        return compact(self._labelled + self._defined(reread) * _DEFINITION)

    def _defined(self, vectors: csr_array) -> csr_array:
        """For each sense, the normed sum of its definitions' rows; shorter if it has only notes."""
        weights = self.read.definition_weights
        return scale_rows(normalise(weights @ vectors), np.minimum(row_sums(weights), 1))
