"""What a speciality's labels and definitions mean, each read among its concept's kin."""

import zlib

import numpy as np
from scipy.sparse import csr_array

from termloom.model.speciality.evoking import evoked_concepts
from termloom.model.speciality.inventory import Inventory
from termloom.model.speciality.learned import Reading
from termloom.model.speciality.reading import Reader
from termloom.model.text.analysis import Analysis
from termloom.model.text.senses import Evidence
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import adjacency, as_rows, keep_strongest, padded, row_numbers, select

# What each kind of text counts for in a concept's context, against 1 for its own labels.
_PARENTS, _GRANDPARENTS, _CHILDREN, _SIBLINGS, _RELATED = 1.0, 0.5, 1.0, 0.6, 0.9
_HINTS = 1.5
_DEFINITIONS = 2.0
_TRUST = 1.3  # a concept's kin are a surer context than the words of a sentence

_MOST_KIN = 48
_DOMAIN_SAMPLE = 400


class Interpretation:
    """The labels are read among their kin's, then the definitions, then the labels again.

    A definition sways only its own concept's labels, which keeps a new one's effect local.
    `given` is what stated correspondences say of each sense, in G.
    """

    def __init__(self, reader: Reader, given: csr_array) -> None:
        self.reader = reader
        self.labels = Analysis(reader.general, reader.label_parses, reader.label_senses)
        hints = reader.hints().scaled(_HINTS)
        hints = hints._replace(themes=hints.themes + given)

        said, around, self.domain = self._survey(hints)
        self.labels.choose_senses(around, self.domain, reader.label_weights, _TRUST)
        said, around, self.domain = self._survey(hints)

        definitions = Analysis(reader.general, reader.definition_parses, reader.definition_senses)
        glossed = normalise(reader.definition_weights @ definitions.text_vectors())
        self.evokes = evoked_concepts(
            reader, normalise(said.themes + normalise(around.themes)), glossed
        )
        # Senses × senses: an entry and the concept that it defines are each other's context.
        size = self.evokes.shape[0]
        defines = select(self.evokes, self.evokes.indices != row_numbers(self.evokes))
        defines.resize((size, size))
        self.around = around.plus(around.plus(said).summed(defines))
        definitions.choose_senses(self.around.plus(said), self.domain, reader.definition_weights)

        # Senses × definitions: a concept has its own, and those of the entries that define it.
        self.definition_weights = as_rows(
            reader.definition_weights + defines.T @ reader.definition_weights
        )
        defined = definitions.evidence(self.definition_weights).compacted()
        context = self.around.plus(defined, _DEFINITIONS)
        self.labels.choose_senses(context, self.domain, reader.label_weights, _TRUST)
        self.label_vectors = self.labels.text_vectors()
        self.definition_vectors = definitions.text_vectors()

    def readings(self) -> dict[str, np.ndarray]:
        """A column for each field of Reading."""
        inventory, labels, naming_labels = (
            self.reader.inventory,
            self.labels,
            self.reader.naming_labels,
        )
        terms, senses, confidence = labels.best_senses()
        known = np.flatnonzero(senses >= 0)
        label_parts = adjacency(
            np.c_[labels.part_texts[known], known], (len(labels.groups), terms.size)
        )
        read = np.flatnonzero(naming_labels >= 0)
        found = label_parts[naming_labels[read]]
        namings, parts = read[row_numbers(found)], found.indices
        shares = (
            labels.part_weights
            / np.bincount(labels.part_texts, labels.part_weights)[labels.part_texts]
        )
        columns = (
            inventory.naming_terms[namings],
            inventory.naming_senses[namings],
            terms[parts].astype(np.int32),
            senses[parts],
            confidence[parts].astype(np.float32),
            shares[parts].astype(np.float32),
            labels.whole[parts],
            labels.negated[parts],
        )
        return dict(zip(Reading._fields, columns, strict=True))

    def _survey(self, hints: Evidence) -> tuple[Evidence, Evidence, Evidence]:
        """As the labels are read so far: what each sense's say, its context, and the domain."""
        inventory = self.reader.inventory
        said = self.labels.evidence(self.reader.label_weights).compacted(32)
        return said, _kin(inventory, said).plus(hints), _domain(inventory, said)


def _kin(inventory: Inventory, said: Evidence) -> Evidence:
    """For each sense, what its concept's parents, children, siblings and related concepts say.

    Each kind of kin counts the same however many they are. A glossary's senses have none.
    """
    said = said.rows(slice(len(inventory.concepts)))
    up, down, across = (
        keep_strongest(links, _MOST_KIN)
        for links in (inventory.broader, inventory.broader.T, inventory.related)
    )
    parents, children, related = (said.summed(links).compacted(32) for links in (up, down, across))
    further = parents.scaled(_GRANDPARENTS).plus(children, _SIBLINGS).summed(normalise(up))
    around = further.plus(parents, _PARENTS).plus(children, _CHILDREN).plus(related, _RELATED)
    return Evidence(*(padded(keep_strongest(view, 48), len(inventory.senses)) for view in around))


def _domain(inventory: Inventory, said: Evidence) -> Evidence:
    """What the speciality is about: the sum of a fixed sample of its concepts' labels.

    The sample goes by a hash of the URIs, so most edits leave it, and so all other vectors, alone.
    """
    hashes = [zlib.crc32(uri.encode()) for uri in inventory.rows]
    sample = np.zeros(len(inventory.senses), dtype=np.float32)
    sample[np.argsort(hashes, kind="stable")[:_DOMAIN_SAMPLE]] = 1
    total = said.summed(as_rows(sample))
    # Without the root, a word that many labels share would be the whole domain.
    return Evidence(compact(total.themes), compact(total.bags.sqrt(), 1024), total.words)
