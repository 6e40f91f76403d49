"""The words of the general lexicon that may repeat or oppose a speciality's terms."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from termloom.model.codes import code, fingerprints
from termloom.model.columns import Code, Lists, cells, tabulate, take
from termloom.model.emergence.evidence.pairs import as_pairs
from termloom.model.emergence.terms.dictionary import ANTONYM_BONDS
from termloom.model.emergence.terms.profiles import Profiles, Use
from termloom.model.emergence.terms.runs import unpacked
from termloom.model.emergence.terms.wording import NEGATION
from termloom.model.text.words import lemmas
from vectors.conceptual.rows import (
    keep_strongest,
    matrix,
    row_entries,
    row_numbers,
    strongest_columns,
)

_WORDS_OF_A_SENSE = 6
_SUBSTITUTES = 8


class _Offer(NamedTuple):
    term: int
    sense: int
    key_code: Code


def general_words(profiles: Profiles) -> np.ndarray:
    """Pairs of an entry and a general word, which joins the profiles.

    A word that the speciality has itself is left out: the speciality's use of it prevails.
    """
    terminology, memo = profiles.terminology, profiles.memo
    keys = fingerprints(terminology.table.code, profiles.table.sense[: terminology.size])
    offers = memo.rows("general words", keys, partial(_offers, profiles))
    foreign = np.flatnonzero(terminology.by_key.counts(offers.items.key_code) == 0)
    guests = profiles.invite(list(cells(take(offers.items, foreign), "term", "sense")), memo)
    pairs = as_pairs(zip(offers.owners[foreign].tolist(), guests, strict=True))

    # Nor may it be one of the speciality's terms in another number or spelling.
    table = profiles.table
    places, namesakes = terminology.by_wording.join(table.wording_code[pairs[:, 1]])
    hosts, guests = pairs[places].T
    taken = table.meaning[namesakes] != table.meaning[hosts]
    for place in np.flatnonzero(~taken & (namesakes != hosts)).tolist():
        taken[place] = _inflects(profiles, table.key[guests[place]], table.key[namesakes[place]])
    return np.delete(pairs, places[taken], axis=0)


def _offers(profiles: Profiles, hosts: np.ndarray) -> Lists:
    general, own_keys = profiles.general, profiles.table.key.decoded
    found: dict[int, set[_Offer]] = {host: set() for host in hosts.tolist()}
    for host, (term, sense) in chain(_by_sense(profiles, hosts), _by_substitution(profiles, hosts)):
        key = general.term_keys[term]
        if not _inflects(profiles, key, own_keys[host]) and profiles.speller.wording(
            general.term_texts[term]
        ):
            found[host].add(_Offer(term, sense, code(key)))
    return tabulate(list[_Offer], map(sorted, found.values()))


def _inflects(profiles: Profiles, key: str, other: str) -> bool:
    language = profiles.terminology.language
    return lemmas(key, language) == lemmas(other, language)


def _by_sense(profiles: Profiles, hosts: np.ndarray) -> Iterator[tuple[int, Use]]:
    """The dictionary's other words for each entry's sense, and for the opposite senses."""
    general, dictionary, senses = profiles.general, profiles.dictionary, profiles.table.sense
    # An acronym is too ambiguous to be looked up: its expansion is, and passes its links on.
    spelt_out = tabulate(bool, (key == key.lower() for key in take(profiles.table.key, hosts)))
    hosts = hosts[(senses[hosts] >= 0) & ~general.sense_is_kernel[senses[hosts]] & spelt_out]
    if not hosts.size:
        return
    own = matrix(np.arange(hosts.size), senses[hosts], 1, (hosts.size, len(general.sense_ids)))
    stated = own + dictionary.reach(own, "antonym")
    reached = 2 * stated + dictionary.reach(own, "derived_antonym").minimum(1)
    words = keep_strongest(dictionary.terms(reached.indices), _WORDS_OF_A_SENSE)
    ends = hosts[row_numbers(reached)].tolist(), reached.indices.tolist(), reached.data.tolist()
    for cell, (host, sense, strength) in enumerate(zip(*ends, strict=True)):
        # "Buying" and "seller" derive from opposites, but an act is not opposed to a person.
        if strength > 1 or general.sense_domains[sense] == general.sense_domains[senses[host]]:
            yield from ((host, (term, sense)) for term in row_entries(words, cell)[0].tolist())


def _by_substitution(profiles: Profiles, hosts: np.ndarray) -> Iterator[tuple[int, Use]]:
    """General phrases that differ from an entry by a synonym, an opposite or a negation."""
    general, speller = profiles.general, profiles.speller
    wordings = list(map(unpacked, take(profiles.table.wording, hosts)))
    words = sorted({word for wording in wordings if len(wording) == 2 for word in wording})
    terms = tabulate(int, map(speller.term, words))
    substitutes: dict[str, list[str]] = {word: [] for word in words}
    for bonds in (["synset"], ANTONYM_BONDS):
        partners = strongest_columns(profiles.dictionary.partners(terms, bonds), _SUBSTITUTES)
        for word, others in zip(words, partners, strict=True):
            substitutes[word] += [general.term_keys[term] for term in others]

    for host, wording in zip(hosts.tolist(), wordings, strict=True):
        phrases = [NEGATION + joint + speller.text(wording) for joint in ("", "-")]
        if len(wording) == 2:
            first, second = wording
            phrases += [speller.text((word, second)) for word in substitutes[first]]
            phrases += [speller.text((first, word)) for word in substitutes[second]]
        for term in map(speller.term, phrases):
            for sense in general.senses_of(term)[:1].tolist() if term >= 0 else ():
                # A name does not follow from its parts: the White Sea opposes no Black Sea.
                if not general.sense_is_kernel[sense] and general.term_texts[term].islower():
                    yield host, (term, sense)
