"""Learning a speciality in GS from its labels, hierarchy and definitions.

Each step looks only a fixed number of links away, and no statistic is taken over the definitions.
So the work is linear, and a new definition changes nothing but the vectors near it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from loaders.records import Lexicon, Thesaurus
from termloom.model.arrays import Strings
from termloom.model.codes import digest
from termloom.model.columns import take
from termloom.model.general import General
from termloom.model.memo import NO_MEMO, Memo
from termloom.model.speciality.correspondences import (
    Stated,
    axis_usage,
    last_resorts,
    on_axes,
    propose,
)
from termloom.model.speciality.interpretation import Interpretation
from termloom.model.speciality.inventory import Inventory
from termloom.model.speciality.learned import Coverage, Speciality, in_gs, unfolded
from termloom.model.speciality.names import mentioned_senses
from termloom.model.speciality.oppositions import opposed_concepts
from termloom.model.speciality.reading import Reader
from termloom.model.speciality.resolving import speciality_resolver
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import (
    adjacency,
    or_else,
    padded,
    row_numbers,
    row_sizes,
    row_sums,
    scale_rows,
    select,
    with_values,
)
from vectors.conceptual.tree import concept_vectors, spread

# The parts of a concept's Kern, against 1 for its labels.
_DEFINITION = 0.7
_KIN = 0.45
_STATED = 2.0
_INHERITED = 0.6
# The parts of a sense's Ext, against 1 for its concept's place in the hierarchy.
_NAMED_IN_LABELS = 0.9
_NAMED_IN_DEFINITIONS = 0.4
_UNFOLDED = 0.3
_RELATED = 0.25
# What a term's own wording counts for against its concept. An alternative label often names
# something narrower.
_PREFERRED_WORDING, _OTHER_WORDING = 0.3, 1.2
_TERM_COMPONENTS = 48
_COMMON = 2.0  # a word that weighs this much in the domain's sample tells half as much


def learn_speciality(
    general: General,
    thesaurus: Thesaurus,
    glossaries: Sequence[Lexicon] = (),
    language: str = "en",
    memo: Memo = NO_MEMO,
) -> Speciality:
    """Give a vector to every concept, sense and term, and a correspondence to every concept.

    Untagged text is read in `language`. `memo` spares the reading of whatever has not changed.
    """
    inventory = Inventory(general, thesaurus, glossaries, language, memo)
    count, size = len(inventory.concepts), len(inventory.senses)
    resolver = speciality_resolver(inventory)
    stated = Stated(general, inventory, resolver, thesaurus.correspondences)
    given = normalise(stated.own) * _STATED + stated.inherited * _INHERITED
    given = padded(given @ general.concept_vectors, size)
    reader = Reader(general, inventory, memo)
    read = Interpretation(reader, given)

    named = normalise(reader.labels.matrix @ read.label_vectors)
    in_labels, in_definitions = _mentions(read, named)
    own = _own_vectors(read, named, in_definitions)
    kerns = _kerns(read, own, given)

    usage = memo.whole("axis usage", lambda: axis_usage(general), digest())
    guesses = last_resorts(usage, read.domain.themes)
    mapping = propose(general, usage, kerns[:count], _telling_senses(read)[:count], stated, guesses)
    axis_mapping = on_axes(general, mapping)
    last_resort = adjacency(np.c_[np.arange(size), np.full(size, guesses[0])], kerns.shape)
    kerns = compact(or_else(kerns, or_else(padded(axis_mapping, size), last_resort)))

    tree = concept_vectors(inventory.broader, inventory.related * _RELATED, levels=2, components=16)
    extensions = _extensions(read, in_labels, in_definitions) @ tree
    # An entry that defines no concept also lies near those that share its theme.
    loose = select(kerns, (row_sizes(read.evokes) == 0)[row_numbers(kerns)])
    extensions += unfolded(loose, axis_mapping) * _UNFOLDED

    wording_vectors, term_vectors = _term_vectors(read, kerns)
    readings = read.readings()
    return Speciality(
        name=thesaurus.name,
        language=inventory.language,
        general_size=len(general.axes),
        concept_uris=Strings.of(inventory.rows),
        concept_labels=inventory.concept_labels,
        tree_vectors=tree,
        headings=inventory.headings,
        grounded=row_sizes(own) > 0,
        sense_sources=Strings.of(sense.source for sense in inventory.senses),
        sense_ids=Strings.of(sense.id for sense in inventory.senses),
        sense_vectors=in_gs(kerns, extensions),
        evokes=read.evokes,
        term_keys=inventory.spellings.key,
        term_languages=inventory.spellings.language,
        term_texts=inventory.spellings.text,
        term_vectors=term_vectors,
        wording_vectors=wording_vectors,
        term_senses=inventory.term_senses,
        names=reader.names,
        name_terms=reader.name_terms,
        readings=readings,
        domain=read.domain.themes,
        domain_words=read.domain.bags,
        general_uris=general.concept_uris,
        mapping=mapping,
        axis_mapping=axis_mapping,
        is_stated=stated.is_stated,
        opposed=opposed_concepts(reader, read.evokes, resolver, thesaurus.oppositions),
        coverage=_coverage(inventory, readings),
        notices=stated.notices,
    )


def _mentions(read: Interpretation, named: csr_array) -> tuple[csr_array, csr_array]:
    """Labels × senses and definitions × senses: the speciality's own terms inside each text."""
    reader = read.reader
    in_labels, in_definitions = reader.mentions(reader.labels), reader.mentions(reader.definitions)
    return (
        mentioned_senses(in_labels, reader.name_senses, named, read.label_vectors),
        mentioned_senses(in_definitions, reader.name_senses, named, read.definition_vectors),
    )


def _defined(read: Interpretation, vectors: csr_array) -> csr_array:
    """For each sense, the normed sum of its definitions' rows; shorter if it has only notes."""
    weights = read.definition_weights
    return scale_rows(normalise(weights @ vectors), np.minimum(row_sums(weights), 1))


def _own_vectors(read: Interpretation, named: csr_array, mentions: csr_array) -> csr_array:
    """Each sense's vector in G from its own text.

    A definition is read twice: with general words alone, then with the speciality's terms in the
    meanings that the first reading gave them.
    """
    first = compact(named + _defined(read, read.definition_vectors) * _DEFINITION)
    reread = normalise(read.definition_vectors + mentions @ first)
    return compact(named + _defined(read, reread) * _DEFINITION)


def _kerns(read: Interpretation, own: csr_array, given: csr_array) -> csr_array:
    """Each sense's vector in G; null if neither it nor anything linked to it could be read."""
    inventory = read.reader.inventory
    count = len(inventory.concepts)
    kerns = compact(normalise(own + normalise(read.kin_themes) * _KIN) + given)
    concepts = spread(kerns[:count], inventory.broader + inventory.broader.T + inventory.related)
    entries = kerns[count:] + read.evokes[count:] @ concepts
    return compact(vstack([concepts, entries], format="csr"))


def _telling_senses(read: Interpretation) -> csr_array:
    """Senses × the general senses of their labels' words, less those common in the speciality.

    Among hundreds of industries, "shipbuilding" says where a concept belongs and "industry" not.
    """
    general = read.reader.general
    senses = read.label_senses
    common = (read.domain.words @ general.term_senses.sign()).toarray()[0]
    return with_values(senses, senses.data / (1 + common[senses.indices] / _COMMON))


def _extensions(read: Interpretation, in_labels: csr_array, in_definitions: csr_array) -> csr_array:
    """Senses × concepts: the concept that each is or defines, and those that its text names."""
    named = read.reader.labels.matrix @ in_labels * _NAMED_IN_LABELS
    named += _defined(read, in_definitions) * _NAMED_IN_DEFINITIONS
    return named @ read.evokes + read.evokes


def _term_vectors(read: Interpretation, kerns: csr_array) -> tuple[csr_array, csr_array]:
    """Each term's vector from its wording alone, and from its wording and its senses."""
    inventory = read.reader.inventory
    namings = take(inventory.namings, np.flatnonzero(inventory.namings.label >= 0))
    labels, weights = namings.label, namings.weight

    def summed(factors: np.ndarray) -> csr_array:
        cells = namings.term, labels
        shape = len(inventory.terms), read.label_vectors.shape[0]
        return csr_array((factors.astype(np.float32), cells), shape=shape) @ read.label_vectors

    kept = np.where(weights < 1, _OTHER_WORDING, _PREFERRED_WORDING) * ~inventory.acronyms[labels]
    vectors = summed(weights * kept) + inventory.term_senses @ kerns
    return compact(summed(weights)), compact(vectors, _TERM_COMPONENTS)


def _coverage(inventory: Inventory, readings: dict[str, np.ndarray]) -> dict[str, Coverage]:
    languages = inventory.spellings.language.decoded

    def by_language(rows: Iterable[int]) -> Counter[str]:
        return Counter(languages[row] for row in rows)

    entire = by_language(np.unique(readings["term"][readings["whole"]]).tolist())
    read = by_language(np.unique(readings["term"]).tolist())
    totals = Counter(languages)
    return {
        tag: Coverage(totals[tag], entire[tag], read[tag] - entire[tag]) for tag in sorted(totals)
    }
