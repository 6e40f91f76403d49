"""A speciality's labels and definitions, parsed and weighed."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from termloom.model.general.model import General
from termloom.model.speciality.inventory import Inventory, Passage
from termloom.model.speciality.names import Finder, index_names, senses_by_name
from termloom.model.text.analysis import Analysis, parser_for
from termloom.model.text.parsing import Parse, Parser
from termloom.model.text.senses import Evidence
from vectors.conceptual.rows import scale_rows

_ALTERNATIVES = 1.4  # times their own weights, and shared among them
_TRANSLATION = 0.5  # a label in another language than the speciality's
_ACRONYM = 0.1  # it counts only where nothing spells it out: the dictionary's may be another


class Reader:
    """Parses the texts in `languages`. One with no lexicon yields no word of the dictionary.

    `labels` are (sense, language, wording): each is read once, whichever terms it gives.
    `naming_labels` has the label of each of the inventory's namings, or -1.
    """

    def __init__(self, general: General, inventory: Inventory) -> None:
        self.general, self.inventory = general, inventory
        self.languages = {*general.languages, inventory.language}
        self._parsers: dict[str, Parser] = {}
        self._finders: dict[str, Finder] = {}
        self.names, self.name_terms = index_names(
            inventory.terms, inventory.language, self.languages
        )
        self.name_senses = senses_by_name(
            self.name_terms, inventory.term_senses, inventory.headings
        )

        wordings = [
            (naming.sense, inventory.read_in(naming.term.language), naming.wording)
            for naming in inventory.namings
        ]
        self.labels = sorted({wording for wording in wordings if wording[1] in self.languages})
        rows = {wording: row for row, wording in enumerate(self.labels)}
        self.naming_labels = np.array([rows.get(wording, -1) for wording in wordings], np.int32)
        self.label_senses = np.array([sense for sense, _, _ in self.labels], dtype=np.int64)
        self.label_parses = [self.parse(text, tag, nominal=True) for _, tag, text in self.labels]
        self.acronyms = np.array(
            [
                len(parse.tokens) == 1 and parse.tokens[0][:2].isupper()
                for parse in self.label_parses
            ],
            dtype=bool,
        )
        self.label_weights = self._label_weights()

        self.definitions = [p for p in inventory.definitions if p.language in self.languages]
        self.definition_senses = np.array([p.sense for p in self.definitions], dtype=np.int64)
        self.definition_parses = [self.parse(p.text, p.language) for p in self.definitions]
        self.definition_weights = self._passage_weights(self.definitions)

    def parse(self, text: str, language: str, nominal: bool = False) -> Parse:
        if language not in self._parsers:
            self._parsers[language] = parser_for(self.general, language, len(self.inventory.terms))
        return self._parsers[language].parse(text, nominal)

    def finder(self, language: str) -> Finder:
        if language not in self._finders:
            self._finders[language] = Finder(self.names.decoded, language)
        return self._finders[language]

    def hints(self) -> Evidence:
        """For each sense, what its qualifiers and subject fields say."""
        hints = self.inventory.hints
        parses = [self.parse(hint.text, hint.language, nominal=True) for hint in hints]
        return Analysis(self.general, parses).evidence(self._passage_weights(hints)).compacted()

    def _label_weights(self) -> csr_array:
        """Senses × labels. Preferred labels share one weight, and the others a smaller one."""
        inventory = self.inventory
        leading = np.array([naming.leading for naming in inventory.namings], dtype=bool)
        leading &= self.naming_labels >= 0
        weights = np.zeros(len(self.labels), dtype=np.float32)
        np.maximum.at(weights, self.naming_labels[leading], inventory.naming_weights[leading])
        preferred = weights == 1
        weights[self.acronyms] *= _ACRONYM
        weights[np.array([tag != inventory.language for _, tag, _ in self.labels], bool)] *= (
            _TRANSLATION
        )

        def shared(members: np.ndarray) -> csr_array:
            rows = self._by_sense(self.label_senses, weights * members)
            return scale_rows(rows, np.maximum(np.diff(rows.indptr), 1) ** -0.75)

        return shared(preferred) + shared(~preferred) * _ALTERNATIVES

    def _passage_weights(self, passages: Sequence[Passage]) -> csr_array:
        senses = np.array([passage.sense for passage in passages], dtype=np.int64)
        return self._by_sense(senses, [passage.weight for passage in passages])

    def _by_sense(self, senses: np.ndarray, weights: ArrayLike) -> csr_array:
        """Senses × texts, from each text's sense and weight."""
        cells = senses.astype(np.int32), np.arange(senses.size, dtype=np.int32)
        shape = len(self.inventory.senses), senses.size
        matrix = csr_array((np.asarray(weights, dtype=np.float32), cells), shape=shape)
        matrix.eliminate_zeros()
        return matrix
