"""A thesaurus as rows, in a layout that termloom loads again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from loaders.records import UNDETERMINED, Concept, Thesaurus
from termloom.sheets import Row

_TEXT_COLUMNS = {
    "preferred": "prefLabel",
    "alternative": "altLabel",
    "hidden": "hiddenLabel",
    "retired": "hiddenLabel",
    "definition": "definition",
    "scope": "scopeNote",
}
_ORDER = ["uri", "notation", *_TEXT_COLUMNS.values(), "broader", "related", "opposite"]
_ORDER += ["deprecated", "replacedBy"]


def concept_rows(thesaurus: Thesaurus) -> list[Row]:
    """A header, then one row a concept. Columns that no concept fills are left out."""
    opposites = defaultdict(list)
    for a, b, _, context, origin in thesaurus.oppositions:
        if origin == "stated" and not context:
            opposites[a].append(b)
            opposites[b].append(a)
    cells = [_cells(concept, opposites[concept.uri]) for concept in thesaurus.concepts]
    columns = sorted(
        {"uri", *(column for row in cells for column, values in row.items() if any(values))},
        key=lambda column: (_ORDER.index(column.partition("@")[0]), column),
    )
    return [columns, *([" | ".join(row[column]) for column in columns] for row in cells)]


def _cells(concept: Concept, opposites: list[str]) -> dict[str, list[str]]:
    cells = defaultdict(
        list,
        uri=[concept.uri],
        notation=[concept.notation],
        broader=concept.broader,
        related=concept.related,
        opposite=sorted(opposites),
        deprecated=["true"] * concept.deprecated,
        replacedBy=concept.replaced_by,
    )
    for text, language, kind in (*concept.labels, *concept.notes):
        tag = "" if language == UNDETERMINED else f"@{language}"
        cells[_TEXT_COLUMNS[kind] + tag].append(text)
    return cells


def record_rows(records: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> list[Row]:
    return [columns, *([record[column] for column in columns] for record in records)]
