"""What a speciality's labels and definitions mean, each read among its concept's kin."""

import zlib
from functools import partial

import numpy as np
from scipy.sparse import csr_array, eye_array

from termloom.model.codes import digest, fingerprints, linked
from termloom.model.columns import Columns, Lists, take
from termloom.model.speciality.evoking import evoked_concepts
from termloom.model.speciality.inventory import Inventory
from termloom.model.speciality.reading import Reader
from termloom.model.text.analysis import Analysis
from termloom.model.text.senses import Evidence
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import as_rows, keep_strongest, probabilities, row_numbers, select

# What each kind of text counts for in a concept's context, against 1 for its own labels.
_PARENTS, _GRANDPARENTS, _CHILDREN, _SIBLINGS, _RELATED = 1.0, 0.5, 1.0, 0.6, 0.9
_HINTS = 1.5
_DEFINITIONS = 2.0
_TRUST = 1.3  # a concept's kin are a surer context than the words of a sentence

_MOST_KIN = 48
_SAID_COMPONENTS, _CONTEXT_COMPONENTS = 32, 48
_DOMAIN_SAMPLE, _DOMAIN_WORDS = 400, 1024


class Interpretation:
    """The labels are read alone, then among their kin's, and last beside the definitions.

    A definition sways only its own concept's labels, which keeps a new one's effect local. Each
    round works sense by sense, so the memo spares all but the senses near a change.
    `given` is what stated correspondences say of each sense, in G.

    The results are the `domain`; a row for each sense in `evokes`, `kin_themes`, `label_senses` and
    `definition_weights`; and a row for each text in `label_vectors` and `definition_vectors`.
    """

    def __init__(self, reader: Reader, given: csr_array) -> None:
        self.reader, self._given = reader, given
        self._kin = _Kin(reader.inventory)
        keys = self._read_labels()
        self._read_definitions(keys)

    def readings(self) -> Columns:
        """As `Speciality.readings` has them."""
        namings = self.reader.inventory.namings
        namings = take(namings, np.flatnonzero(namings.label >= 0))
        words = take(self._label_words, namings.label)
        owners = take(namings, words.owners)
        return Columns(term=owners.term, sense=owners.sense, **vars(words.items))

    def _read_labels(self) -> np.ndarray:
        """Returns a code for all that is then known of each sense."""
        inventory, memo = self.reader.inventory, self.reader.memo
        said = _evidence(memo.rows("first reading", inventory.keys, self._read_alone))
        self.domain = _domain(inventory, said)

        keys = fingerprints(self._context_keys(said), digest(*self.domain))
        second = memo.rows("second reading", keys, partial(self._read_among_kin, said))
        self._said, self._chosen = _evidence(second.said), second.chosen
        self.domain = _domain(inventory, self._said)

        context_keys, context = self._context_keys(self._said), partial(self._context, self._said)
        self._around = _evidence(memo.rows("contexts", context_keys, lambda s: _table(context(s))))
        return fingerprints(keys, context_keys, digest(*self.domain))

    def _read_definitions(self, keys: np.ndarray) -> None:
        reader, inventory, memo = self.reader, self.reader.inventory, self.reader.memo
        definition_keys = fingerprints(inventory.definitions)
        glossed = memo.rows("glosses", definition_keys[len(inventory.concepts) :], self._gloss)
        themes = normalise(self._said.themes + normalise(self._around.themes))
        self.evokes = evoked_concepts(reader, themes, glossed)

        # Senses × senses: an entry and the concept that it defines are each other's context.
        size = len(inventory.senses)
        self._defines = select(self.evokes, self.evokes.indices != row_numbers(self.evokes))
        self._defines.resize((size, size))
        self._defined_by = (eye_array(size, dtype=np.float32) + self._defines.T).tocsr()
        # Senses × definitions: a concept has its own, and those of the entries that define it.
        self.definition_weights = self._defined_by @ reader.definitions.matrix

        keys = fingerprints(keys, definition_keys)
        keys = linked(self._defined_by, fingerprints(keys, linked(self._defines, keys)))
        last = memo.rows("last reading", keys, self._read_with_definitions)
        self.kin_themes, self.label_senses = last.kin_themes, last.label_senses
        self.label_vectors, self._label_words = last.labels.items.vector, last.labels.items.words
        self.definition_vectors = last.definition_vectors.items

    def _read_alone(self, senses: np.ndarray) -> Columns:
        labels, weights = self.reader.analysis(self.reader.labels, senses)
        return _table(labels.evidence(weights).compacted(_SAID_COMPONENTS))

    def _read_among_kin(self, said: Evidence, senses: np.ndarray) -> Columns:
        labels, weights = self.reader.analysis(self.reader.labels, senses)
        labels.choose_senses(self._context(said, senses), self.domain, weights, _TRUST)
        sizes = np.bincount(labels.use_groups[row_numbers(labels.chosen)], minlength=senses.size)
        return Columns(
            said=_table(labels.evidence(weights).compacted(_SAID_COMPONENTS)),
            chosen=Lists.of(sizes, labels.chosen.data),
        )

    def _gloss(self, entries: np.ndarray) -> csr_array:
        """The themes of some entries' definitions, with no sense chosen."""
        senses = entries + len(self.reader.inventory.concepts)
        definitions, weights = self.reader.analysis(self.reader.definitions, senses)
        return normalise(weights @ definitions.text_vectors())

    def _read_with_definitions(self, senses: np.ndarray) -> Columns:
        reader = self.reader
        sources = np.unique(self._defined_by[senses].indices)  # with the entries that define them
        own = np.searchsorted(sources, senses)
        defines = self._defines[sources]
        around = self._around.rows(sources)
        around = around.plus(self._around.summed(defines).plus(self._said.summed(defines)))
        definitions, weights = reader.analysis(reader.definitions, sources)
        definitions.choose_senses(around.plus(self._said.rows(sources)), self.domain, weights)
        defined = definitions.evidence(self._defined_by[senses][:, sources] @ weights).compacted()
        vectors = Lists.of(reader.definitions.lists.sizes[sources], definitions.text_vectors())

        around = around.rows(own)
        labels, weights = reader.analysis(reader.labels, senses)
        labels.resume(take(self._chosen, senses).items)
        labels.choose_senses(around.plus(defined, _DEFINITIONS), self.domain, weights, _TRUST)
        read = Columns(vector=labels.text_vectors(), words=_words(labels))
        return Columns(
            kin_themes=around.themes,
            labels=Lists.of(reader.labels.lists.sizes[senses], read),
            label_senses=probabilities(weights) @ labels.text_senses(),
            definition_vectors=take(vectors, own),
        )

    def _context(self, said: Evidence, senses: np.ndarray) -> Evidence:
        """What surrounds some senses: their kin, their qualifiers and their correspondences."""
        analysis, weights = self.reader.analysis(self.reader.hints, senses)
        hints = analysis.evidence(weights).compacted().scaled(_HINTS)
        hints = hints._replace(themes=hints.themes + self._given[senses])
        return self._kin.evidence(said, senses).plus(hints)

    def _context_keys(self, said: Evidence) -> np.ndarray:
        own = fingerprints(self.reader.inventory.keys, *said)
        return fingerprints(own, self._given, self._kin.keys(own))


class _Kin:
    """Each concept's parents, children, siblings and related concepts. An entry has none."""

    def __init__(self, inventory: Inventory) -> None:
        links = inventory.broader, inventory.broader.T, inventory.related
        self._links = [keep_strongest(kind, _MOST_KIN) for kind in links]
        for kind in self._links:
            kind.resize((len(inventory.senses),) * 2)

    def keys(self, own: np.ndarray) -> np.ndarray:
        """A code for all that each sense's `evidence` rests on, given one for what each says."""
        near = fingerprints(*(linked(kind, own) for kind in self._links))
        return fingerprints(near, linked(self._links[0], near))

    def evidence(self, said: Evidence, senses: np.ndarray) -> Evidence:
        """What some senses' kin say. Each kind of kin counts the same however many they are."""
        up, down, across = self._links
        family = np.union1d(senses, up[senses].indices)
        own = np.searchsorted(family, senses)
        parents, children, related = (
            said.summed(links).compacted(_SAID_COMPONENTS)
            for links in (up[family], down[family], across[senses])
        )
        further = parents.scaled(_GRANDPARENTS).plus(children, _SIBLINGS)
        around = (
            further.summed(normalise(up[senses][:, family]))
            .plus(parents.rows(own), _PARENTS)
            .plus(children.rows(own), _CHILDREN)
            .plus(related, _RELATED)
        )
        return Evidence(*(keep_strongest(view, _CONTEXT_COMPONENTS) for view in around))


def _words(labels: Analysis) -> Lists:
    """For each label, how each of its words was read."""
    terms, senses, confidence = labels.best_senses()
    totals = np.bincount(labels.part_texts, labels.part_weights)
    words = Columns(
        general_term=terms.astype(np.int32),
        general_sense=senses,
        confidence=confidence.astype(np.float32),
        weight=(labels.part_weights / totals[labels.part_texts]).astype(np.float32),
        whole=labels.whole,
        negated=labels.negated,
    )
    known = np.flatnonzero(senses >= 0)
    sizes = np.bincount(labels.part_texts[known], minlength=labels.groups.size)
    return Lists.of(sizes, take(words, known))


def _domain(inventory: Inventory, said: Evidence) -> Evidence:
    """What the speciality is about: the sum of a fixed sample of its concepts' labels.

    The sample goes by a hash of the URIs, so most edits leave it, and so all other vectors, alone.
    """
    hashes = [zlib.crc32(uri.encode()) for uri in inventory.rows]
    sample = np.zeros(len(inventory.senses), dtype=np.float32)
    sample[np.argsort(hashes, kind="stable")[:_DOMAIN_SAMPLE]] = 1
    total = said.summed(as_rows(sample))
    # Without the root, a word that many labels share would be the whole domain.
    return Evidence(compact(total.themes), compact(total.bags.sqrt(), _DOMAIN_WORDS), total.words)


def _table(evidence: Evidence) -> Columns:
    return Columns(**evidence._asdict())


def _evidence(table: Columns) -> Evidence:
    return Evidence(**vars(table))
