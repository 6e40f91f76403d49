"""A speciality's labels and definitions: parsed on demand, weighed, and searched for its names."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from loaders.records import UNDETERMINED
from termloom.model.arrays import Strings
from termloom.model.codes import Index, code, codes, fingerprints
from termloom.model.columns import Code, Lists, tabulate
from termloom.model.general import General
from termloom.model.memo import Memo
from termloom.model.speciality.inventory import Inventory
from termloom.model.speciality.names import Finder, Mention, index_names, senses_by_name
from termloom.model.text.analysis import Analysis
from termloom.model.text.parsing import Parse, Parser
from termloom.model.text.words import base_forms

_ALTERNATIVES = 1.4  # times their own weights, and shared among them
_SHARING = 0.75  # each of n labels of one kind counts for n to minus this power
_TRANSLATION = 0.5  # a label in another language than the speciality's
_ACRONYM = 0.1  # it counts only where nothing spells it out: the dictionary's may be another


class Texts(NamedTuple):
    """One kind of text about the senses."""

    name: str
    lists: Lists  # of each sense's passages
    weights: np.ndarray  # of each passage
    nominal: bool

    @property
    def matrix(self) -> csr_array:
        """Senses × texts."""
        return _by_sense(self.lists.sizes, self.weights)


class Reader:
    """A language with no lexicon yields no word of the dictionary, but its names are found."""

    def __init__(self, general: General, inventory: Inventory, memo: Memo) -> None:
        self.general, self.inventory, self.memo = general, inventory, memo
        spellings = inventory.spellings
        self.names, self.name_terms = index_names(spellings.name, spellings.lemmatised_name)
        self.name_senses = senses_by_name(
            self.name_terms, inventory.term_senses, inventory.headings
        )
        definitions, hints = inventory.definitions, inventory.hints
        self.labels = Texts("labels", inventory.labels, _label_weights(inventory), True)
        self.definitions = Texts("definitions", definitions, definitions.items.weight, False)
        self.hints = Texts("hints", hints, hints.items.weight, True)

        self.finder = cache(partial(Finder, self.names.decoded))
        parser = cache(partial(Parser, general))
        self._parse = cache(lambda text, language, nominal: parser(language).parse(text, nominal))

    def analysis(self, texts: Texts, senses: np.ndarray) -> tuple[Analysis, csr_array]:
        """Some senses' texts, grouped by sense, and the weights of those senses × those texts."""
        places, sizes = texts.lists.places(senses), texts.lists.sizes[senses]
        parses = [parse for _, parse in self._parses(texts, places)]
        groups = np.repeat(np.arange(senses.size), sizes)
        return Analysis(self.general, parses, groups), _by_sense(sizes, texts.weights[places])

    def mentions(self, texts: Texts) -> Lists:
        """Each text's list of `Mention`. A label does not count as a mention of itself.

        A text is searched again only if a name that starts with one of its words has come or gone.
        """
        keys = fingerprints(texts.lists.items.language, texts.lists.items.text)

        def forms(places: np.ndarray) -> Lists:
            word_codes = cache(lambda *word: [code(form) for form in base_forms(*word)])
            found = (
                sorted({form for token in parse.tokens for form in word_codes(token, language)})
                for language, parse in self._parses(texts, places)
            )
            return tabulate(list[Code], found)

        def search(places: np.ndarray) -> Lists:
            found = (
                self.finder(language).mentions(parse, inside=texts.nominal)
                for language, parse in self._parses(texts, places)
            )
            mentions = tabulate(list[Mention], found)
            mentions.items.name = Strings.of(self.names.decoded[n] for n in mentions.items.name)
            return mentions

        words = self.memo.rows(f"words of {texts.name}", keys, forms)
        openings, groups = self._openings
        at_hand = Lists(words.offsets, groups[openings.first(words.items)])
        mentions = self.memo.rows(f"names in {texts.name}", fingerprints(keys, at_hand), search)
        mentions.items.name = tabulate(int, map(self._name_rows.get, mentions.items.name))
        return mentions

    def _parses(self, texts: Texts, places: np.ndarray) -> Iterator[tuple[str, Parse]]:
        passages = texts.lists.items
        languages, written = passages.language.decoded, passages.text.decoded
        for place in places.tolist():
            yield languages[place], self._parse(written[place], languages[place], texts.nominal)

    @cached_property
    def _name_rows(self) -> dict[str, int]:
        """Of the names that a readable text may hold."""
        tags = tuple(f"{tag}:" for tag in (*self.inventory.readable, UNDETERMINED))
        return {name: row for row, name in enumerate(self.names) if name.startswith(tags)}

    @cached_property
    def _openings(self) -> tuple[Index, np.ndarray]:
        """The words that start names, and a code for all the names that each starts; then 0."""
        names = defaultdict(list)
        for name in self._name_rows:
            names[name.partition(" ")[0].partition(":")[2]].append(name)
        groups = codes("\n".join(group) for group in names.values())
        return Index.of(codes(names)), np.append(groups, np.uint64(0))


def _label_weights(inventory: Inventory) -> np.ndarray:
    """A sense's preferred labels share one weight, and its others a smaller one."""
    labels, senses = inventory.labels.items, inventory.labels.owners
    weights = labels.weight.astype(np.float32)
    preferred = weights == 1
    weights[inventory.acronyms] *= _ACRONYM
    weights[np.array([tag != inventory.language for tag in labels.language], bool)] *= _TRANSLATION
    kinds = 2 * senses + preferred
    weights *= (np.bincount(kinds, weights > 0).clip(1) ** -_SHARING).astype(np.float32)[kinds]
    weights[~preferred] *= _ALTERNATIVES
    return weights


def _by_sense(sizes: np.ndarray, weights: np.ndarray) -> csr_array:
    cells = (
        np.repeat(np.arange(sizes.size, dtype=np.int32), sizes),
        np.arange(weights.size, dtype=np.int32),
    )
    matrix = csr_array((weights.astype(np.float32), cells), shape=(sizes.size, weights.size))
    matrix.eliminate_zeros()
    return matrix
