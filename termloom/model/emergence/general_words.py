"""The words of the general lexicon that may repeat or oppose a speciality's terms."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from termloom.model.emergence.candidates import ANTONYM_BONDS
from termloom.model.emergence.dictionary import rows_of
from termloom.model.emergence.evidence import Pair
from termloom.model.emergence.profiles import Profiles
from termloom.model.emergence.wording import NEGATION
from termloom.model.text.words import lemmas
from vectors.conceptual.rows import keep_strongest, row_entries, row_numbers

_WORDS_OF_A_SENSE = 6
_SUBSTITUTES = 8

Use = tuple[int, int]  # a general term in one of its senses


def general_words(profiles: Profiles) -> list[Pair]:
    """Pairs of an entry and a general word, which joins the profiles.

    A word that the speciality has itself is left out: the speciality's use of it prevails.
    """
    keys, own = profiles.general.term_keys.decoded, profiles.terminology.by_key
    found = [
        (host, use)
        for host, use in (*_by_sense(profiles), *_by_substitution(profiles))
        if keys[use[0]] not in own
    ]
    guests = profiles.invite([use for _, use in found])
    pairs = zip((host for host, _ in found), guests, strict=True)
    return [pair for pair in pairs if _is_new(profiles, *pair)]


def _by_sense(profiles: Profiles) -> Iterator[tuple[int, Use]]:
    """The dictionary's other words for each entry's sense, and for the opposite senses."""
    general, dictionary = profiles.general, profiles.dictionary
    anchors = profiles.anchors.sense[: len(profiles.terminology.entries)]
    # An acronym is too ambiguous to be looked up: its expansion is, and passes its links on.
    spelt_out = np.array(
        [entry.key == entry.key.lower() for entry in profiles.terminology.entries], bool
    )
    hosts = np.flatnonzero((anchors >= 0) & ~general.sense_is_kernel[anchors] & spelt_out)
    cells = np.ones(hosts.size, np.float32), anchors[hosts], np.arange(hosts.size + 1)
    own = csr_array(cells, shape=(hosts.size, len(general.sense_ids)))
    stated = own + dictionary.reach(own, "antonym")
    reached = 2 * stated + dictionary.reach(own, "derived_antonym").minimum(1)
    words = keep_strongest(rows_of(dictionary.sense_terms, reached.indices), _WORDS_OF_A_SENSE)
    ends = hosts[row_numbers(reached)].tolist(), reached.indices.tolist(), reached.data.tolist()
    for cell, (host, sense, strength) in enumerate(zip(*ends, strict=True)):
        # "Buying" and "seller" derive from opposites, but an act is not opposed to a person.
        if strength > 1 or general.sense_domains[sense] == general.sense_domains[anchors[host]]:
            yield from ((host, (term, sense)) for term in row_entries(words, cell)[0].tolist())


def _by_substitution(profiles: Profiles) -> Iterator[tuple[int, Use]]:
    """General phrases that differ from an entry by a synonym, an opposite or a negation."""
    terminology, general = profiles.terminology, profiles.general
    speller, keys = terminology.speller, general.term_keys.decoded
    words = sorted(
        {word for wording in terminology.by_wording if len(wording) == 2 for word in wording}
    )
    rows = np.array([speller.row((word,)) for word in words], dtype=np.int64)
    substitutes: dict[str, list[str]] = {word: [] for word in words}
    for bonds in (["synset"], ANTONYM_BONDS):
        partners = keep_strongest(profiles.dictionary.partners(rows, bonds), _SUBSTITUTES)
        for place, word in enumerate(words):
            substitutes[word] += [keys[term] for term in row_entries(partners, place)[0].tolist()]

    for wording, hosts in terminology.by_wording.items():
        phrases = [NEGATION + joint + speller.text(wording) for joint in ("", "-")]
        if len(wording) == 2:
            first, second = wording
            phrases += [speller.text((word, second)) for word in substitutes[first]]
            phrases += [speller.text((first, word)) for word in substitutes[second]]
        for term in (speller.index[phrase] for phrase in phrases if phrase in speller.index):
            for sense in general.senses_of(term)[:1].tolist():
                # A name does not follow from its parts: the White Sea opposes no Black Sea.
                if not general.sense_is_kernel[sense] and general.term_texts[term].islower():
                    yield from ((host, (term, sense)) for host in hosts)


def _is_new(profiles: Profiles, host: int, guest: int) -> bool:
    """Whether a general word is more than one of the speciality's terms in another number."""
    terminology, entries = profiles.terminology, profiles.entries
    entry = entries[guest]
    namesakes = terminology.by_wording.get(entry.wording, [])
    if not entry.wording or any(entries[n].meaning != entries[host].meaning for n in namesakes):
        return False
    own = lemmas(entry.key, terminology.language)
    return all(lemmas(entries[n].key, terminology.language) != own for n in {host, *namesakes})
