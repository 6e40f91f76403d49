"""CSV and XLSX: concepts in a layout that termloom loads again, links, and changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from loaders.records import UNDETERMINED, Concept, Link, Thesaurus
from termloom.export.release import Release
from termloom.export.request import Export
from termloom.sheets import Row, csv_bytes, xlsx_bytes

_TEXT_COLUMNS = {
    "preferred": "prefLabel",
    "alternative": "altLabel",
    "hidden": "hiddenLabel",
    "retired": "hiddenLabel",
    "definition": "definition",
    "scope": "scopeNote",
}
_ORDER = (
    *("uri", "notation", *_TEXT_COLUMNS.values()),
    *("broader", "related", "opposite", "deprecated", "replacedBy"),
)
_LINK_COLUMNS = ("relation", "a", "b", "language", "context", "kind", "score", "status", "reason")
_CHANGE_COLUMNS = (
    *("id", "relation", "kind", "subject", "target", "language", "context"),
    *("a", "b", "replaces", "uri", "definition", "note", "at"),
)


def export(release: Release, as_workbook: bool) -> Export:
    """A workbook has every table, and CSV the concepts, unless an option picks one."""
    request = release.request
    is_whole = not (request.links or request.changes)
    sheets = {}
    if is_whole:
        release.warn_of_loss()
        sheets["Concepts"] = concept_rows(release.amended)
    if request.links or (is_whole and as_workbook):
        sheets["Links"] = _link_rows(release)
    if request.changes or (is_whole and as_workbook):
        sheets["Changes"] = _rows(map(release.desk.wording.row, release.accepted), _CHANGE_COLUMNS)
    content = xlsx_bytes(sheets) if as_workbook else csv_bytes(*sheets.values())
    return Export([content], {name.lower(): len(rows) - 1 for name, rows in sheets.items()})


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


def _link_rows(release: Release) -> list[Row]:
    def record(link: Link) -> dict[str, Any]:
        a, b = (release.desk.term_text(key, link.language) for key in (link.a, link.b))
        status = "stated" if link.stated and link.status == "proposed" else link.status
        return link._asdict() | {"a": a, "b": b, "status": status}

    links = (
        link
        for link in release.desk.links
        if link.stated or link.status == "accepted" or release.is_sure_enough(link)
    )
    return _rows(map(record, links), _LINK_COLUMNS)


def _rows(records: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> list[Row]:
    return [columns, *([record[column] for column in columns] for record in records)]
