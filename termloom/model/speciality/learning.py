"""Learning a speciality in GS from its labels, hierarchy and definitions.

Each step looks only a fixed number of links away, and no statistic is taken over the definitions.
So the work is linear, and a new definition changes nothing but the vectors near it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from loaders.records import Lexicon, Thesaurus
from termloom.model.arrays import Strings
from termloom.model.columns import Columns
from termloom.model.general import General
from termloom.model.memo import NO_MEMO, Memo
from termloom.model.speciality.composition import Composition
from termloom.model.speciality.correspondences import Proposer, Stated, on_axes
from termloom.model.speciality.interpretation import Interpretation
from termloom.model.speciality.inventory import Inventory
from termloom.model.speciality.learned import Coverage, Speciality, in_gs
from termloom.model.speciality.oppositions import opposed_concepts
from termloom.model.speciality.reading import Reader
from termloom.model.speciality.resolving import speciality_resolver
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import (
    matrix,
    or_else,
    padded,
)
from vectors.conceptual.tree import concept_vectors

# What correspondences add to a concept's Kern, against 1 for all else.
_STATED = 2.0
_INHERITED = 0.6
_RELATED = 0.25  # the strength of a related concept in the hierarchy's vectors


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

    composition = Composition(read)
    kerns = composition.kerns(given)

    proposer = Proposer(general, read.domain.themes, memo)
    mapping = proposer.propose(kerns[:count], composition.telling_senses()[:count], stated)
    axis_mapping = on_axes(general, mapping)
    # What cannot be read at all has its correspondences for a vector, or else the last resort.
    guess = matrix(np.arange(size), np.full(size, proposer.last_resorts[0]), 1, kerns.shape)
    kerns = compact(or_else(kerns, or_else(padded(axis_mapping, size), guess)))

    tree = concept_vectors(inventory.broader, inventory.related * _RELATED, levels=2, components=16)
    wording_vectors, term_vectors = composition.term_vectors(kerns)
    readings = read.readings()
    return Speciality(
        name=thesaurus.name,
        language=inventory.language,
        general_size=len(general.axes),
        concept_uris=Strings.of(inventory.rows),
        concept_labels=inventory.concept_labels,
        tree_vectors=tree,
        headings=inventory.headings,
        sense_sources=Strings.of(sense.source for sense in inventory.senses),
        sense_ids=Strings.of(sense.id for sense in inventory.senses),
        sense_vectors=in_gs(kerns, composition.extensions(tree, kerns, axis_mapping)),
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


def _coverage(inventory: Inventory, readings: Columns) -> dict[str, Coverage]:
    languages = inventory.spellings.language.decoded

    def by_language(rows: Iterable[int]) -> Counter[str]:
        return Counter(languages[row] for row in rows)

    entire = by_language(np.unique(readings.term[readings.whole]).tolist())
    read = by_language(np.unique(readings.term).tolist())
    totals = Counter(languages)
    return {
        tag: Coverage(totals[tag], entire[tag], read[tag] - entire[tag]) for tag in sorted(totals)
    }
