"""A speciality's antonym lists: the stated oppositions, and those that its own text suggests."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from scipy.sparse import csr_array

from loaders.records import Opposition, OppositionKind
from termloom.model.cross_references import cross_references
from termloom.model.general.model import General
from termloom.model.general.opposites import opposition_kind
from termloom.model.speciality.inventory import Inventory
from termloom.model.speciality.learned import OpposedConcepts
from termloom.model.speciality.reading import Reader
from termloom.model.speciality.resolving import Resolver
from termloom.model.text.grammar import grammar
from termloom.model.text.words import lemma
from vectors.conceptual.rows import row_entries

Proposal = tuple[int, int, OppositionKind]
Wording = tuple[str, ...]
_Opposed = tuple[int, int, bool]  # two dictionary senses, and whether one word negates the other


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
    settled = {entry[:2] for entry in stated}
    proposed = {
        (min(a, b), max(a, b)): kind
        for a, b, kind in (*sorted(_by_definition(reader, evokes)), *sorted(_by_label(reader)))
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
    labels: dict[str, dict[Wording, set[int]]] = {}
    for naming, label in zip(inventory.namings, reader.naming_labels.tolist(), strict=True):
        if label >= 0 and naming.weight == 1 and inventory.is_subject(naming.sense):
            language = reader.labels[label][1]
            wording = tuple(lemma(token, language) for token in reader.label_parses[label].tokens)
            labels.setdefault(language, {}).setdefault(wording, set()).add(naming.sense)

    for language, concepts in labels.items():
        antonyms = _antonyms(reader.general, language)
        for wording, holders in concepts.items():
            for opposite, kind in _reversals(reader.general, wording, antonyms, language):
                for a, b in product(holders, concepts.get(opposite, ())):
                    # A lone word may be meant in another sense than the one that has this antonym.
                    if len(wording) > 1 or _are_kin(inventory, a, b):
                        yield a, b, kind


def _reversals(
    general: General, wording: Wording, antonyms: Mapping[str, dict[str, _Opposed]], language: str
) -> Iterator[tuple[Wording, OppositionKind]]:
    negators = grammar(language).bound_negators
    for place, word in enumerate(wording):
        before, after = wording[:place], wording[place + 1 :]
        for antonym, opposed in antonyms.get(word, {}).items():
            yield (*before, antonym, *after), opposition_kind(general, *opposed)
        for negator in negators:
            if word.startswith(negator):
                rest = word.removeprefix(negator)
                yield (*before, *filter(None, [rest]), *after), "complementary"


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
    for passage in reader.definitions:
        for relation, text in cross_references(passage.text):
            if relation == "antonym":
                named = reader.parse(text, passage.language, nominal=True)
                names = reader.finder(passage.language).forms_of(named)
                others = filter(reader.inventory.is_subject, reader.name_senses[names].indices)
                for other, concept in product(others, row_entries(evokes, passage.sense)[0]):
                    yield int(concept), int(other), "dual"
