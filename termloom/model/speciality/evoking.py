"""Which concept each glossary entry defines."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from termloom.model.speciality.reading import Reader
from termloom.model.text.words import tokens
from vectors.conceptual.operators import dot
from vectors.conceptual.rows import (
    adjacency,
    keep_strongest,
    or_else,
    row_numbers,
    row_sizes,
    with_values,
)

_SAME_MEANING = 0.12  # below this cosine, a one-word entry defines a homonym of the concept


def evoked_concepts(reader: Reader, themes: csr_array, definitions: csr_array) -> csr_array:
    """Senses × concepts. A concept's reading evokes it; an entry, the concept that its term names.

    Of several such concepts an entry takes the one whose theme is nearest its definition. The
    weight is under 1 if the term is only an alternative label, or another form of a label.
    `themes` has a unit or null row in G for each sense, and `definitions` for each entry.
    """
    inventory = reader.inventory
    count, size = len(inventory.concepts), len(inventory.senses)
    cells, is_phrase = [], np.zeros(size, dtype=bool)
    namings = inventory.written_namings
    for place in range(namings.offsets[count], namings.offsets[size]):
        sense, sequence = namings.owners[place], tokens(namings.items.text[place])
        finder = reader.finder(inventory.labeller.read_in(namings.items.language[place]))
        cells += [(sense, name) for name in finder.forms_of(sequence)]
        is_phrase[sense] |= len(sequence) > 1
    named = adjacency(cells, (size, len(reader.names))) @ reader.name_senses[:, :count]

    entries, concepts = row_numbers(named), named.indices
    fits = dot(themes[concepts], definitions[entries - count])
    unread = (row_sizes(definitions)[entries - count] == 0) | (row_sizes(themes)[concepts] == 0)
    agrees = unread | is_phrase[entries] | (fits >= _SAME_MEANING)
    sureness = np.minimum(named.data, 1)
    merit = agrees * sureness * (1 + 2 * fits)
    best = keep_strongest(with_values(named, merit), 1).sign()
    found = best.multiply(with_values(named, np.sqrt(sureness)))

    stated = [
        (sense, inventory.rows[uri])
        for sense, entry in enumerate(inventory.entries, count)
        for uri, _ in entry.evokes
        if uri in inventory.rows
    ]
    entry_concepts = or_else(adjacency(stated, (size, count)), found)
    return (eye_array(size, count, format="csr") + entry_concepts).astype(np.float32)
