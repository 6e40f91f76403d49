"""Which concept each glossary entry defines."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from termloom.model.speciality.reading import Reader
from vectors.conceptual.operators import dot
from vectors.conceptual.rows import adjacency, keep_strongest, or_else, row_numbers, with_values

_SAME_MEANING = 0.12  # below this cosine, a one-word entry defines a homonym of the concept


def evoked_concepts(reader: Reader, themes: csr_array, definitions: csr_array) -> csr_array:
    """Senses × concepts. A concept's reading evokes it; an entry, the concept that its term names.

    Of several such concepts an entry takes the one whose theme is nearest its definition. The
    weight is under 1 if the term is only an alternative label, or another form of a label.
    `themes` and `definitions` have a unit or null row in G for each sense.
    """
    inventory = reader.inventory
    count, size = len(inventory.concepts), len(inventory.senses)
    cells, is_phrase = [], np.zeros(size, dtype=bool)
    for naming in inventory.namings:
        if naming.sense >= count:
            language = inventory.read_in(naming.term.language)
            parse = reader.parse(naming.text, language, nominal=True)
            cells += [(naming.sense, name) for name in reader.finder(language).forms_of(parse)]
            is_phrase[naming.sense] |= len(parse.tokens) > 1
    named = adjacency(cells, (size, len(reader.names))) @ reader.name_senses[:, :count]

    entries, concepts = row_numbers(named), named.indices
    fits = dot(themes[concepts], definitions[entries])
    unread = (np.diff(definitions.indptr)[entries] == 0) | (np.diff(themes.indptr)[concepts] == 0)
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
