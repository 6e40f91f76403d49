"""Finding the concepts that a user's file names, by URI, label or notation."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from loaders.records import clean_text
from termloom.model.columns import cells
from termloom.model.general import General
from termloom.model.speciality.inventory import Inventory

_NOTATION = 0.9  # it outweighs every label but a preferred one


class Resolver:
    """Finds concepts by URI, or else by label or notation in any case."""

    def __init__(self, uris: Sequence[str], names: Iterable[tuple[str, int, float]]) -> None:
        self._rows = {uri: row for row, uri in enumerate(uris)}
        self._names = names

    def find(self, name: str) -> list[int]:
        """The concepts of which `name` is the weightiest kind of name: several, for a homonym."""
        if name in self._rows:
            return [self._rows[name]]
        found = self._index.get(clean_text(name).lower(), [])
        return sorted({row for weight, row in found if weight == max(found)[0]})

    @cached_property
    def _index(self) -> dict[str, list[tuple[float, int]]]:
        index: dict[str, list[tuple[float, int]]] = {}
        for name, row, weight in self._names:
            index.setdefault(name.lower(), []).append((weight, row))
        return index


def speciality_resolver(inventory: Inventory) -> Resolver:
    def names() -> Iterator[tuple[str, int, float]]:
        keys = inventory.spellings.key.decoded
        for term, sense, weight in cells(inventory.namings, "term", "sense", "weight"):
            if sense < len(inventory.concepts):
                yield keys[term], sense, weight
        for row, concept in enumerate(inventory.concepts):
            if concept.notation:
                yield concept.notation, row, _NOTATION

    return Resolver(list(inventory.rows), names())


def general_resolver(general: General) -> Resolver:
    # A head wins over the group of heads that is named after it.
    axes = set(general.axis_concepts.tolist())
    names = ((label, row, float(row in axes)) for row, label in enumerate(general.concept_labels))
    return Resolver(general.concept_uris, names)
