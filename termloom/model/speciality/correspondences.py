"""Which general concepts each speciality concept corresponds to: as stated, or as proposed."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from loaders.records import Correspondence
from termloom.model.codes import digest
from termloom.model.general import General
from termloom.model.memo import Memo
from termloom.model.speciality.inventory import Inventory
from termloom.model.speciality.resolving import Resolver, general_resolver
from vectors.conceptual.operators import normalise
from vectors.conceptual.rows import (
    adjacency,
    as_rows,
    keep_strongest,
    probabilities,
    row_numbers,
    row_sizes,
    row_sums,
    scale_rows,
    select,
    with_values,
)
from vectors.conceptual.tree import spread

_MOST_PROPOSALS = 3
_LAST_RESORTS = 8
_WORDS = 0.8  # the senses of a concept's own words, against 1 for its Kern
_HYPERNYMS = 0.5  # against 1 for synonyms
_UNLISTED = 0.5  # the merit of a head that lists none of those words
_SHARPNESS = 1.5  # the power of its strength in the Kern
_VAGUENESS = 0.35  # the power of a head's use in the lexicon, by which its merit is divided
_RUNNER_UP = 0.7  # of the best proposal's strength
_BESIDE_INHERITED = 0.5  # a concept's own proposals, where it inherits stated ones
_GUESS = 0.01  # the weight of a correspondence that nothing supports


class Stated:
    """The user's correspondences, as matrices of speciality concepts × general concepts.

    One of weight 0 is a veto. The others pass down to every descendant that has none of its own.
    """

    def __init__(
        self,
        general: General,
        inventory: Inventory,
        resolver: Resolver,
        correspondences: Iterable[Correspondence],
    ) -> None:
        self.notices: list[str] = []
        generals = general_resolver(general)
        weights: dict[tuple[int, int], float] = {}
        vetoes = set()
        for entry in sorted({entry for entry in correspondences if entry.origin == "stated"}):
            rows, columns = resolver.find(entry.speciality), generals.find(entry.general)
            if not rows or not columns:
                side, name = (
                    ("general", entry.general) if rows else ("speciality", entry.speciality)
                )
                self.notices.append(
                    f"The correspondence of {entry.speciality!r} to {entry.general!r} is not used: "
                    f"no {side} concept is called {name!r}."
                )
            for cell in ((row, column) for row in rows for column in columns):
                if entry.weight > 0:
                    weights[cell] = entry.weight
                else:
                    vetoes.add(cell)

        shape = len(inventory.concepts), len(general.concept_uris)
        kept = sorted(weights.keys() - vetoes)
        self.own = with_values(
            adjacency(kept, shape), np.array([weights[c] for c in kept], np.float32)
        )
        self.vetoed = adjacency(sorted(vetoes), shape)
        self.is_stated = row_sizes(self.own) > 0
        inherited = scale_rows(spread(normalise(self.own), inventory.broader), ~self.is_stated)
        inherited = keep_strongest(inherited - inherited.multiply(self.vetoed), _MOST_PROPOSALS)
        self.inherited = inherited.astype(np.float32)


class Proposer:
    def __init__(self, general: General, domain: csr_array, memo: Memo) -> None:
        self.general = general
        # How many terms of the lexicon have each axis.
        count = partial(np.bincount, general.term_vectors.indices, minlength=len(general.axes))
        self._usage = memo.whole("axis usage", count, digest())
        # The axes to guess when nothing is known: the domain's, else the lexicon's commonest.
        self.last_resorts = np.lexsort((-self._usage, -domain.toarray()[0]))[:_LAST_RESORTS]

    def propose(self, kerns: csr_array, senses: csr_array, stated: Stated) -> csr_array:
        """All correspondences, given each concept's Kern and the senses of its labels' words."""
        merits = self._merits(kerns, senses)
        places = self.general.axis_concepts[merits.indices]
        merits = csr_array((merits.data, places, merits.indptr), shape=stated.own.shape)
        taken = (stated.vetoed + stated.inherited).sign()
        best = keep_strongest(merits - merits.multiply(taken), _MOST_PROPOSALS)
        peaks = row_sums(keep_strongest(best, 1))
        best = select(best, best.data >= _RUNNER_UP * peaks[row_numbers(best)])

        inherits = row_sizes(stated.inherited) > 0
        best = scale_rows(best, np.where(inherits, _BESIDE_INHERITED, 1) * ~stated.is_stated)
        proposed = best + stated.inherited
        proposed.data = np.maximum(proposed.data.round(2), _GUESS)
        mapping = proposed + stated.own
        return (mapping + self._guesses(row_sizes(mapping) == 0, stated.vetoed)).astype(np.float32)

    def _merits(self, kerns: csr_array, senses: csr_array) -> csr_array:
        """How well each axis would do as a home for each concept.

        A vector picks up heads from every word of every definition, the vaguest most often. So a
        head counts more if the kernel lists the senses' synonyms or hypernyms under it, and less if
        it is strong all over the lexicon.
        """
        general, used = self.general, np.unique(senses.indices)
        parents = sum(general.relation(kind)[used] for kind in ("hypernym", "instance", "pertains"))
        synonyms = probabilities(general.sense_words[used].sign())
        words = synonyms + probabilities((parents @ general.sense_words).sign()) * _HYPERNYMS
        terms = np.unique(words.indices)
        heads = general.term_kernel_senses[terms] @ general.sense_concepts
        listed = senses[:, used] @ (words[:, terms] @ heads[:, general.axis_concepts].sign())

        kerns = normalise(kerns + normalise(senses[:, used] @ general.sense_vectors[used]) * _WORDS)
        precision = (1 + self._usage / self._usage.mean()) ** -_VAGUENESS
        sharp = with_values(kerns, kerns.data**_SHARPNESS * precision[kerns.indices])
        return normalise(sharp * _UNLISTED + sharp.multiply(listed.sqrt()))

    def _guesses(self, lacking: np.ndarray, vetoed: csr_array) -> csr_array:
        """For some concepts, the first last resort that is not vetoed."""
        order = np.zeros(vetoed.shape[1])
        order[self.general.axis_concepts[self.last_resorts]] = np.arange(
            self.last_resorts.size, 0, -1
        )
        guesses = as_rows(lacking[:, None]) @ as_rows(order)
        return keep_strongest(guesses - guesses.multiply(vetoed), 1).sign() * _GUESS


def on_axes(general: General, mapping: csr_array) -> csr_array:
    """Correspondences as concepts × axes: one to a group of heads is spread over its heads."""
    is_group = np.ones(len(general.concept_uris), dtype=bool)
    is_group[general.axis_concepts] = False
    to_groups = select(mapping, is_group[mapping.indices]) @ general.concept_vectors
    return as_rows(mapping[:, general.axis_concepts] + to_groups)
