"""A speciality's antonym lists: the stated oppositions, and those that its own text suggests."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from scipy.sparse import csr_array

from loaders.records import Opposition, OppositionKind
from termloom.model.codes import digest
from termloom.model.columns import cells, tabulate
from termloom.model.cross_references import cross_references
from termloom.model.general import General
from termloom.model.general.opposites import opposition_kind
from termloom.model.speciality.inventory import Inventory
from termloom.model.speciality.learned import OpposedConcepts
from termloom.model.speciality.reading import Reader
from termloom.model.speciality.resolving import Resolver
from termloom.model.text.grammar import grammar
from termloom.model.text.words import lemma, tokens
from vectors.conceptual.rows import row_entries

Lemmas = tuple[str, ...]
_Opposed = tuple[int, int, bool]  # two dictionary senses, and whether one word negates the other


class Proposal(NamedTuple):
    a: int
    b: int
    kind: OppositionKind


def opposed_concepts(
    reader: Reader, evokes: csr_array, resolver: Resolver, oppositions: Iterable[Opposition]
) -> list[OpposedConcepts]:
    """Stated entries whose ends are concepts, then proposals for pairs that none of them covers."""
    stated = {
        OpposedConcepts(min(a, b), max(a, b), entry.kind, entry.context, "stated")
        for entry in oppositions
        if entry.origin == "stated"
        for a in resolver.find(entry.a)
        for b in resolver.find(entry.b)
        if a != b
    }
    settled = {(entry.a, entry.b) for entry in stated}
    inventory = reader.inventory
    identities = inventory.keys[: len(inventory.concepts)]
    key = digest(identities, inventory.headings, inventory.broader, inventory.related)
    by_label = reader.memo.whole("opposed", lambda: tabulate(Proposal, _by_label(reader)), key)
    proposed = {
        (min(a, b), max(a, b)): kind
        for a, b, kind in (*sorted(_by_definition(reader, evokes)), *sorted(cells(by_label)))
        if a != b
    }
    return sorted(
        stated
        | {
            OpposedConcepts(*pair, kind, "", "proposed")
            for pair, kind in proposed.items()
            if pair not in settled
        }
    )


def _by_label(reader: Reader) -> Iterator[Proposal]:
    """Preferred labels that differ only by a negation, or by two antonyms."""
    inventory = reader.inventory
    languages, texts = inventory.labels.items.language.decoded, inventory.labels.items.text.decoded
    labels: dict[str, dict[Lemmas, set[int]]] = {}
    for sense, weight, label in cells(inventory.namings, "sense", "weight", "label"):
        if label >= 0 and weight == 1 and inventory.is_subject(sense):
            language = languages[label]
            words = tuple(lemma(token, language) for token in tokens(texts[label]))
            labels.setdefault(language, {}).setdefault(words, set()).add(sense)

    for language, concepts in labels.items():
        antonyms = _antonyms(reader.general, language)
        for words, holders in concepts.items():
            for opposite, opposed in _reversals(words, antonyms, language):
                for a, b in product(holders, concepts.get(opposite, ())):
                    # A lone word may be meant in another sense than the one that has this antonym.
                    if len(words) > 1 or _are_kin(inventory, a, b):
                        kind = opposed and opposition_kind(reader.general, *opposed)
                        yield Proposal(a, b, kind or "complementary")


def _reversals(
    words: Lemmas, antonyms: Mapping[str, dict[str, _Opposed]], language: str
) -> Iterator[tuple[Lemmas, _Opposed | None]]:
    """A label with one word turned into its antonym, or stripped of a negation."""
    negators = grammar(language).bound_negators
    for place, word in enumerate(words):
        before, after = words[:place], words[place + 1 :]
        for antonym, opposed in antonyms.get(word, {}).items():
            yield (*before, antonym, *after), opposed
        for negator in negators:
            if word.startswith(negator):
                yield (*before, *filter(None, [word.removeprefix(negator)]), *after), None


def _antonyms(general: General, language: str) -> dict[str, dict[str, _Opposed]]:
    """The dictionary's antonyms."""
    start, stop = general.languages.get(language, (0, 0))
    prefixes = grammar(language).negative_prefixes
    found: dict[str, dict[str, _Opposed]] = {}
    for one, sense, other, other_sense in general.antonyms.tolist():
        if start <= one < stop and start <= other < stop:
            a, b = sorted((general.term_keys[one], general.term_keys[other]), key=len)
            negated = b.endswith(a) and b.removesuffix(a).rstrip("-") in prefixes
            found.setdefault(a, {})[b] = found.setdefault(b, {})[a] = sense, other_sense, negated
    return found


def _are_kin(inventory: Inventory, a: int, b: int) -> bool:
    def near(concept: int) -> set[int]:
        links = (row_entries(links, concept)[0] for links in (inventory.broader, inventory.related))
        return {concept}.union(*(rows.tolist() for rows in links))

    return not near(a).isdisjoint(near(b))


def _by_definition(reader: Reader, evokes: csr_array) -> Iterator[Proposal]:
    """A definition that says "as opposed to" or the like, then names one concept."""
    definitions = reader.inventory.definitions
    passages = cells(definitions.items, "language", "text")
    for sense, (language, definition) in zip(definitions.owners, passages, strict=True):
        for relation, text in cross_references(definition):
            if relation == "antonym":
                names = reader.finder(language).forms_of(tokens(text))
                others = filter(reader.inventory.is_subject, reader.name_senses[names].indices)
                for other, concept in product(others, row_entries(evokes, sense)[0]):
                    yield Proposal(int(concept), int(other), "dual")
