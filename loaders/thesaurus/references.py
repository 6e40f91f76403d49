"""Which concept a cell of a table means, when it holds an id, a label or a list of them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from loaders.naming import concept_uri, is_iri
from loaders.records import Label, clean_text

_LIST = re.compile(r"[|;\n]")
_COMMA = re.compile(",")
_REMARK = re.compile(r" \(.*\)$")


def split_cell(cell: str, separator: re.Pattern[str]) -> list[str]:
    return list(filter(None, map(clean_text, separator.split(cell))))


def without_remark(reference: str) -> str:
    """The id of "id (label)"."""
    return _REMARK.sub("", reference) if reference.endswith(")") else reference


class References:
    """The URIs of a table's concepts, under all that its cells may call them."""

    def __init__(self, thesaurus: str, prefixes: dict[str, str]) -> None:
        self._thesaurus = thesaurus
        self._prefixes = prefixes
        self._uris: set[str] = set()
        self.by_code: dict[str, set[str]] = defaultdict(set)
        self._by_notation: dict[str, set[str]] = defaultdict(set)
        # Lists, as there is one for every label and few are ever looked at.
        self._by_preferred: dict[str, list[str]] = defaultdict(list)
        self._by_other: dict[str, list[str]] = defaultdict(list)

    def uri(self, identifier: str) -> str:
        identifier = identifier.removeprefix("<").removesuffix(">")
        prefix, colon, local = identifier.partition(":")
        if colon and prefix in self._prefixes:
            identifier = self._prefixes[prefix] + local
        return concept_uri(self._thesaurus, identifier)

    def add_concept(self, uri: str, codes: Collection[str], notation: str) -> None:
        self._uris.add(uri)
        for code in filter(None, codes):
            self.by_code[code].add(uri)
        if notation:
            self._by_notation[notation].add(uri)

    def add_label(self, uri: str, label: Label) -> None:
        if label.kind == "preferred":
            self._by_preferred[label.text].append(uri)
            self._by_preferred[label.text.casefold()].append(uri)
        else:
            self._by_other[label.text.casefold()].append(uri)

    def are_ids(self, cells: Collection[str]) -> bool:
        """Whether the cells of a table's links hold ids more than labels."""
        labels = sum(cell.casefold() in self._by_preferred for cell in cells)
        return bool(self.by_code) and labels <= sum(cell in self.by_code for cell in cells)

    def find(self, reference: str) -> Collection[str]:
        """The concepts that an id, a label or "id (label)" may mean."""
        if found := self.by_code.get(reference) or self._by_notation.get(reference):
            return found
        if reference in self._uris:
            return [reference]
        folded, code = reference.casefold(), without_remark(reference)
        return set(
            self._by_preferred.get(reference)
            or self._by_preferred.get(folded)
            or self.by_code.get(code)
            # A column of numbers with gaps comes out of pandas as 12.0.
            or self.by_code.get(code.removesuffix(".0"))
            or self.by_code.get(f"{code}.0")
            or self._by_iri(code)
            or self._by_other.get(folded, [])
        )

    def resolve(self, cell: str, are_ids: bool) -> Iterator[tuple[str, Collection[str]]]:
        """Each reference in a cell, with what it may mean.

        A comma or a space parts references only where that makes sense.
        """
        if found := self.find(whole := clean_text(cell)):
            yield whole, found
            return
        for part in split_cell(cell, _LIST):
            if found := self.find(part):
                yield part, found
                continue
            pieces, by_comma, by_space = [part], split_cell(part, _COMMA), part.split()
            if all(piece in self.by_code or is_iri(piece) for piece in by_space):
                pieces = by_space
            elif all(map(self.find, by_comma)) or (are_ids and "(" not in part):
                pieces = by_comma
            for piece in pieces:
                yield piece, self.find(piece)

    def _by_iri(self, code: str) -> set[str]:
        """An id written another way: in angle brackets, or with its prefix expanded or not."""
        may_differ = self.by_code and (":" in code or code.startswith("<"))
        return self._uris & {self.uri(code)} if may_differ else set()
