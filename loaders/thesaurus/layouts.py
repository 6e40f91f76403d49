"""The layouts of concept tables, each turned into entries of one kind."""

import re
from collections.abc import Iterator, Sequence

from loaders.errors import InputError, listed
from loaders.naming import is_iri
from loaders.records import Thesaurus, clean_text
from loaders.tables.columns import Column, header_language, known_columns, recognise_column
from loaders.tables.rows import Row, Table
from loaders.tables.table import column_key
from loaders.thesaurus.assembly import assemble
from loaders.thesaurus.entries import Entry, nested, path_entries

_CODE = re.compile(r"[\w.:/-]*\d[\w.:/-]*")
_DEEPEST = 1000
_LINKS = {"broader", "narrower"}


def parse_concept_tables(tables: list[Table], name: str, language: str | None) -> Thesaurus:
    """Read the longest sheet of concepts, with any others that have its header."""
    main = max(tables, key=lambda table: (names_concepts(table), len(table.rows)))
    header = [column_key(cell) for cell in main.header]
    entries: list[Entry] = []
    notices = []
    for table in tables:
        if table is main or (header and [column_key(cell) for cell in table.header] == header):
            notices += table.notices
            entries += _entries(table, language, notices)
        elif table.rows and (names_concepts(table) or not header):
            notices.append(f"{table.place} has other columns and is left out.")
    if not entries:
        raise InputError(f"{main.place} has no rows of concepts.")
    thesaurus = assemble(entries, name, _prefixes(tables))
    if main.above and len(main.above[0].cells) == 1:
        thesaurus.title = main.above[0].cells[0]
    thesaurus.notices[:0] = notices
    return thesaurus


def names_concepts(table: Table) -> bool:
    """Whether a table's header has a column for the concepts' labels."""
    return any(column.role in ("label", "level") for column in known_columns(table).values())


def starts_with_ids(rows: Sequence[Row]) -> bool:
    """Whether rows with no header are an id and a label each, as in Annif's vocabulary files."""
    return bool(rows) and all(
        row.cell(1) and (is_iri(row.cells[0].strip("<>")) or _CODE.fullmatch(row.cells[0]))
        for row in rows
    )


def _prefixes(tables: list[Table]) -> dict[str, str]:
    """A sheet of prefixes and their namespaces, for ids such as `voc:12`."""
    return {
        row.cells[0].rstrip(":"): row.cells[1]
        for table in tables
        if "prefix" in table.place.lower().rpartition("sheet")[2]
        for row in table.rows
        if is_iri(row.cell(1))
    }


def _entries(table: Table, language: str | None, notices: list[str]) -> list[Entry]:
    columns = _arranged(known_columns(table))
    rows = table.rows
    if not names_concepts(table):
        columns, rows = _guessed(table, notices)
    elif unread := [cell for i, cell in enumerate(table.header) if cell and i not in columns]:
        notices.append(f"{table.place}: these columns are not read: {listed(unread, 12)}.")
    if table.header and (wide := [r for r in rows if len(r.cells) > len(table.header)]):
        notices.append(
            f"{table.place}, row {wide[0].number}: cells beyond the header's last column are not "
            f"read (rows like it: {len(wide):,}). Put quotes around text that holds the separator."
        )
    usual = "" if language else max(map(header_language, columns.values()))
    roles = {column.role for column in columns.values()}
    read = list(zip(_row_entries(rows, columns, table.place, usual), rows, strict=True))
    if "level" in roles:
        return _by_level(read, columns, usual)
    entries = list(_continued([entry for entry, _ in read], notices))
    if unnamed := [entry for entry in entries if not entry.all("label")]:
        notices.append(f"{unnamed[0].place} has no label (rows like it: {len(unnamed):,}).")
    depths = [entry.first("depth") for entry in entries]
    if not roles & _LINKS and all(map(str.isdecimal, depths)):
        return path_entries(list(zip(entries, nested(list(map(int, depths))), strict=True)))
    return entries


def _arranged(columns: dict[int, Column]) -> dict[int, Column]:
    """Settle the columns whose meaning depends on the others."""
    columns = dict(columns)
    if any(column.role == "relation" for column in columns.values()):
        named = (i for i, column in columns.items() if column.role in ("use", "related"))
        columns[next(named, _first(columns, "relation") + 1)] = Column("target")
    roles = {column.role for column in columns.values()}
    has_levels = "level" in roles and not roles & _LINKS
    for position, column in columns.items():
        if column.role == "domain" and has_levels and position < _first(columns, "level"):
            columns[position] = Column("level", column.language)
        elif column.role == "group":
            role = "domain" if roles & _LINKS else "level"
            columns[position] = column._replace(role=role)
        elif column.role == "level" and roles & _LINKS and "label" in roles:
            columns[position] = column._replace(role="domain")
    if any(column.role == "level" for column in columns.values()):
        # The term itself is the deepest level.
        return {
            i: column._replace(role="level", level=_DEEPEST) if column.role == "label" else column
            for i, column in columns.items()
        }
    return columns


def _first(columns: dict[int, Column], role: str) -> int:
    return min(position for position, column in columns.items() if column.role == role)


def _row_entries(
    rows: list[Row], columns: dict[int, Column], place: str, usual: str
) -> Iterator[Entry]:
    stated = next((i for i, column in columns.items() if column.role == "language"), None)
    for row in rows:
        entry = Entry(f"{place}, row {row.number}")
        language = usual if stated is None else row.cell(stated) or usual
        for position, column in columns.items():
            if text := row.cell(position):
                if column.role == "target":
                    column = _relation(row.cell(_first(columns, "relation")), entry.place)
                entry.add(column, text, language)
        yield entry


def _relation(tag: str, place: str) -> Column:
    if not tag:
        return Column("use")
    column = recognise_column(tag)
    if not column:
        raise InputError(f"{place}: “{tag}” is no relation. Use BT, NT, RT, USE, UF or SN.")
    return column._replace(role="use") if column.role == "label" else column


def _continued(entries: list[Entry], notices: list[str]) -> Iterator[Entry]:
    """A row with no id and no term goes on with the one above, as merged cells do."""
    last = None
    for entry in entries:
        if entry.all("label") or entry.all("id") or entry.all("notation"):
            last = entry
            yield entry
        elif last and entry.cells.keys() - {"definition", "domain", "status", "language"}:
            for role, cells in entry.cells.items():
                last.cells.setdefault(role, []).extend(cells)
        elif entry.cells:
            notices.append(f"{entry.place} has no term and is left out.")


def _by_level(read: list[tuple[Entry, Row]], columns: dict[int, Column], usual: str) -> list[Entry]:
    """Each row is a path. Empty cells at its start repeat the row above."""
    levels: dict[tuple[int, str], list[int]] = {}
    for position, column in sorted(columns.items()):
        if column.role == "level":
            levels.setdefault((column.level, column.name), []).append(position)
    ordered = [levels[key] for key in sorted(levels, key=lambda key: key[0])]
    nodes: list[tuple[Entry, int]] = []
    path: dict[int, int] = {}  # the node at each level
    for own, row in read:
        filled = [depth for depth, group in enumerate(ordered) if any(map(row.cell, group))]
        if not filled:
            continue
        path = {depth: node for depth, node in path.items() if depth < filled[0]}
        for depth in filled:
            entry = own if depth == filled[-1] else Entry(own.place)
            for position in ordered[depth]:
                language = columns[position].language or own.first("language") or usual
                entry.add(Column("label"), row.cell(position), language)
            nodes.append((entry, path[max(path)] if path else -1))
            path[depth] = len(nodes) - 1
    return path_entries(nodes)


def _guessed(table: Table, notices: list[str]) -> tuple[dict[int, Column], list[Row]]:
    """The columns of a table whose header is absent or unknown, where its shape leaves no doubt."""
    rows = table.rows
    width = max((len(row.cells) for row in rows), default=1)
    known = known_columns(table)
    firsts = [clean_text(row.cells[0]) for row in rows]
    if table.header:
        unknown = [i for i in range(len(table.header)) if i not in known]
        if not unknown:
            raise InputError(f"{table.place} has no column of labels. Head one “label”.")
        notices.append(f"{table.place}: “{table.header[unknown[0]]}” was read as the labels.")
        return known | {unknown[0]: Column("label")}, rows
    if width == 1:
        return {0: Column("label")}, rows
    if width <= 3 and starts_with_ids(rows):
        thirds = {row.cell(2) for row in rows} - {""}
        last = "broader" if thirds & set(firsts) else "notation"
        return {0: Column("id"), 1: Column("label"), 2: Column(last)}, rows
    if len(set(firsts) - {""}) <= 0.6 * len(rows):
        if len(rows[0].cells) == width and firsts[1] and firsts.count(firsts[0]) == 1:
            notices.append(f"{table.place}: row {rows[0].number} was read as the levels' names.")
            rows = rows[1:]
        return {i: Column("level", level=i) for i in range(width)}, rows
    raise InputError(
        f"{table.place} has no header that names its columns. Add one such as “id, label, "
        "broader”, “level 1, level 2” or “term, BT, NT, RT, USE, UF”."
    )
