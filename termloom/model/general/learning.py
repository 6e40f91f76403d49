"""From the records of a general thesaurus and its lexicons to a `General`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import get_args

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from loaders.records import Lexicon, Opposition, Thesaurus
from termloom.model.arrays import Strings
from termloom.model.general.contrasts import (
    Source,
    contrasted_axes,
    contrasted_terms,
    definition_pairs,
    nearby_opposites,
    negation_pairs,
)
from termloom.model.general.definitions import Definitions, label_terms, read_definitions
from termloom.model.general.inventory import Inventory
from termloom.model.general.model import General
from termloom.model.general.opposites import with_oppositions
from vectors.conceptual.learning import GENERAL_COMPONENTS, Network, learn_vectors, learn_wordings
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import (
    adjacency,
    canonical,
    probabilities,
    row_sizes,
    row_sums,
    scale_rows,
    symmetric,
    with_values,
)
from vectors.conceptual.tree import concept_vectors

TREE_DECAY = 0.05
# How much a sense takes from its definition and from each family of relatives.
CONCEPTUAL_DEFINITION = 0.5
CONCEPTUAL_RELATIONS = {
    ("hypernym", "instance"): 0.6,
    ("similar", "also"): 0.7,
    ("derived", "pertains"): 0.6,
    ("hyponym",): 0.6,
    ("topic",): 0.3,
}
LEXICAL_DEFINITION = 0.6
LEXICAL_RELATIONS = {
    ("hypernym", "instance"): 0.5,
    ("similar", "also"): 1.0,
    ("derived", "pertains"): 0.7,
    ("hyponym",): 0.3,
}
LEXICAL_KERNEL = 0.4
# People weigh a word's rarer senses more than their counts would.
USAGE_POWER = 0.7
_ANCESTOR_DECAY = 0.7
_ANCESTOR_LEVELS = 12
_PARTS_OF_SPEECH = np.array(["n", "v", "a", "r", ""])


def learn_general(
    thesaurus: Thesaurus, lexicons: Iterable[Lexicon], oppositions: Iterable[Opposition] = ()
) -> General:
    """Give a vector to every concept of G, and to every sense and term of the lexicons."""
    inventory = Inventory(thesaurus, lexicons)
    definitions = read_definitions(inventory)
    general = _tables(thesaurus.name, inventory, definitions)
    general = _with_vectors(general, inventory, definitions)
    general = _with_contrasts(general, inventory, definitions)
    every_contrast = contrasted_terms(general, "emergent") + contrasted_terms(general, "stated")
    proposed = contrasted_axes(general, every_contrast)
    return with_oppositions(general, [*thesaurus.oppositions, *oppositions], proposed)


def _tables(name: str, inventory: Inventory, definitions: Definitions) -> General:
    """All that the records say outright. Senses and terms have no vectors yet."""
    broader = inventory.concept_links("broader")
    axes = _leaves(broader)
    labels = [concept.label() for concept in inventory.concepts]
    relations, antonyms = inventory.relations()
    in_kernel = inventory.is_kernel[inventory.use_sense]
    defined = inventory.uses(inventory.use_weight, ~in_kernel)
    undefined = scale_rows(inventory.uses(inventory.use_weight), row_sizes(defined) == 0)
    term_senses = defined + undefined
    sense_pos = np.array([sense.pos for sense in inventory.senses], "U1")
    domains = [sense.domain for sense in inventory.senses]
    numbers = {domain: number for number, domain in enumerate(sorted({"", *domains}))}
    none = csr_array((0, len(axes)), dtype=np.float32)
    return General(
        name=name,
        axes=Strings.of(inventory.concepts[row].uri for row in axes),
        axis_labels=Strings.of(labels[row] for row in axes),
        axis_concepts=axes,
        concept_uris=Strings.of(inventory.concept_rows),
        concept_labels=Strings.of(labels),
        concept_broader=broader,
        concept_vectors=concept_vectors(
            broader, axes=axes, decay=TREE_DECAY, components=GENERAL_COMPONENTS
        ),
        sources=sorted({identity.source for identity in inventory.sense_ids}),
        sense_sources=Strings.of(identity.source for identity in inventory.sense_ids),
        sense_ids=Strings.of(identity.id for identity in inventory.sense_ids),
        sense_pos=sense_pos,
        sense_domains=Strings.of(domains),
        sense_domain_numbers=np.array([numbers[domain] for domain in domains], np.int32),
        definitions=Strings.of(sense.definition for sense in inventory.senses),
        sense_is_kernel=inventory.is_kernel,
        sense_frequency=inventory.sense_frequency.astype(np.int32),
        sense_vectors=none,
        sense_wordings=none,
        sense_concepts=inventory.evoked(),
        sense_ancestors=_ancestors(relations, inventory.sense_frequency),
        sense_words=canonical(inventory.uses(inventory.use_rank).T),
        definition_terms=definitions.terms,
        relations=relations,
        antonyms=antonyms,
        languages={
            language: [min(index.values()), max(index.values()) + 1]
            for language, index in inventory.indexes.items()
        },
        term_keys=Strings.of(inventory.term_keys),
        term_texts=Strings.of(inventory.term_texts),
        term_pos=_commonest_pos(term_senses, sense_pos),
        term_frequency=row_sums(inventory.uses(inventory.use_frequency)).astype(np.int32),
        term_idf=definitions.idf,
        term_vectors=none,
        term_wordings=none,
        term_senses=canonical(probabilities(term_senses)),
        term_kernel_senses=inventory.uses(1, in_kernel),
        axis_contrasts=none,
        opposition_contexts=none,
        translated=inventory.translated_languages(),
    )


def _with_vectors(general: General, inventory: Inventory, definitions: Definitions) -> General:
    count, in_kernel = len(inventory.senses), inventory.is_kernel[inventory.use_sense]
    sources = [general.sources.index(identity.source) for identity in inventory.sense_ids]
    conceptual = Network(
        kernel=(general.term_kernel_senses + label_terms(inventory)) @ general.sense_concepts,
        term_senses=inventory.uses(inventory.use_weight**USAGE_POWER, ~in_kernel),
        sense_words=canonical(inventory.uses(1, inventory.use_native).T),
        definitions=CONCEPTUAL_DEFINITION * normalise(definitions.terms),
        relations=_relatives(general.relations, CONCEPTUAL_RELATIONS, count),
        evoked=normalise(general.sense_concepts),
        term_groups=inventory.term_languages,
        sense_groups=np.array(sources, np.int32),
    )
    sense_vectors, term_vectors = learn_vectors(general.concept_vectors, conceptual)
    # A sense that no known word defines ("thereto: to that") takes the mean of its domain.
    numbers = general.sense_domain_numbers
    domains = adjacency(np.c_[np.arange(count), numbers], (count, numbers.max(initial=0) + 1))
    sense_vectors = _filled(sense_vectors, domains, domains.T.tocsr() @ sense_vectors)
    term_vectors = _filled(term_vectors, general.term_senses, sense_vectors)

    # "Not happy" has the theme of "happy", but must not have its wording.
    affirmed = definitions.terms - definitions.terms.multiply(definitions.denied.sign())
    runs = normalise(general.term_kernel_senses)
    lexical = replace(
        conceptual,
        term_senses=normalise(general.term_senses.power(USAGE_POWER)) + LEXICAL_KERNEL * runs,
        definitions=LEXICAL_DEFINITION * normalise(affirmed),
        relations=_relatives(general.relations, LEXICAL_RELATIONS, count),
    )
    sense_wordings, term_wordings = learn_wordings(lexical)
    return replace(
        general,
        sense_vectors=sense_vectors,
        term_vectors=term_vectors,
        sense_wordings=sense_wordings,
        term_wordings=term_wordings,
    )


def _with_contrasts(general: General, inventory: Inventory, definitions: Definitions) -> General:
    count = len(general.term_keys)
    native_senses = general.term_senses.multiply(inventory.uses(1, inventory.use_native))
    terms_a, _, terms_b, _ = general.antonyms.T
    contrasts = {
        "stated": symmetric(adjacency(np.c_[terms_a, terms_b], count)),
        "negation": negation_pairs(general),
        "definition": definition_pairs(native_senses, definitions.denied),
    }
    general = replace(general, contrasts=contrasts)
    terms = sparse.eye_array(count, dtype=np.float32, format="csr")
    return replace(
        general,
        axis_contrasts=contrasted_axes(general, contrasted_terms(general, "emergent")),
        term_opposites={
            source: nearby_opposites(
                general, source, terms, general.term_senses, general.term_wordings
            )
            for source in get_args(Source)
        },
    )


def _filled(vectors: csr_array, weights: csr_array, sources: csr_array) -> csr_array:
    """The vectors, with a normed sum of `sources` in each row that is empty."""
    wanted = scale_rows(weights, row_sizes(vectors) == 0)
    wanted.eliminate_zeros()
    return canonical(vectors + compact(wanted @ sources, GENERAL_COMPONENTS))


def _leaves(broader: csr_array) -> np.ndarray:
    """The concepts with nothing below them. In a cycle with nothing below it, all are leaves."""
    from scipy.sparse.csgraph import connected_components

    _, cycle = connected_components(broader, connection="strong")
    child, parent = (cycle[end] for end in broader.nonzero())
    return np.flatnonzero(~np.isin(cycle, parent[child != parent])).astype(np.int32)


def _relatives(
    relations: dict[str, csr_array], families: Mapping[tuple[str, ...], float], count: int
) -> csr_array:
    """Senses × senses. The weights of a family have the given length, however large it is."""
    empty = csr_array((count, count), dtype=np.float32)
    return sum(
        (
            weight * normalise(sum((relations.get(kind, empty) for kind in kinds), empty))
            for kinds, weight in families.items()
        ),
        empty,
    )


def _ancestors(relations: dict[str, csr_array], frequency: np.ndarray) -> csr_array:
    """Each sense and its hypernyms, weighted 0.7^distance × information content (Resnik, 1995)."""
    count = frequency.size
    parents = _relatives(relations, {("hypernym", "instance"): 1.0}, count).sign()
    ancestors = level = sparse.eye_array(count, dtype=np.float32, format="csr")
    for distance in range(1, _ANCESTOR_LEVELS + 1):
        level = (level @ parents).sign()
        ancestors = ancestors.maximum(level * _ANCESTOR_DECAY**distance)
    below = ancestors.sign().T @ (1 + frequency)
    information = 1 - np.log(below) / np.log(1.5 * below.max(initial=1))
    weights = (ancestors.data * information[ancestors.indices]).astype(np.float32)
    return canonical(normalise(with_values(ancestors, weights)))


def _commonest_pos(term_senses: csr_array, sense_pos: np.ndarray) -> np.ndarray:
    """A sense's weight is the root of its count, so their squares are summed."""
    tags = (sense_pos[:, None] == _PARTS_OF_SPEECH).astype(np.float32)
    return _PARTS_OF_SPEECH[(term_senses.power(2) @ tags).argmax(axis=1)]
