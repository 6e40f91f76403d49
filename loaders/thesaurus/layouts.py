"""The layouts of concept tables, each turned into entries of one kind."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from loaders.errors import InputError, listed
from loaders.naming import digest, is_iri
from loaders.records import Thesaurus, clean_text, term_key
from loaders.tables.columns import Column, header_language, known_columns, recognise_column
from loaders.tables.table import Row, Table, column_key
from loaders.thesaurus.concept_table import Entry, assemble

_CODE = re.compile(r"[\w.:/-]*\d[\w.:/-]*")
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


def path_entries(nodes: Sequence[tuple[Entry, int]]) -> list[Entry]:
    """Tie each entry to its parent, given by an index into the same list, or -1 at the top.

    One label in two places is two concepts, which their ancestors' labels tell apart.
    """
    paths: list[str] = []
    for entry, parent in nodes:
        paths.append(digest([paths[parent] if parent >= 0 else "", term_key(entry.first("label"))]))
    keys = [term_key(entry.first("label")) for entry, _ in nodes]
    places = Counter(key for key, _ in set(zip(keys, paths, strict=True)))
    codes = {
        path: entry.first("id")
        for path, (entry, _) in zip(paths, nodes, strict=True)
        if entry.all("id")
    }
    for (entry, parent), key, path in zip(nodes, keys, paths, strict=True):
        own = entry.first("id") or codes.get(path) or (key if places[key] == 1 else f"{key} {path}")
        entry.add(Column("path"), own)
        if parent >= 0:
            entry.add(Column("broader"), nodes[parent][0].first("path"))
    return [entry for entry, _ in nodes]


def nested(depths: Sequence[int], slack: int = 0) -> Iterator[int]:
    """For each line of an outline, the index of the last one above it that is less deep.

    Depths that differ by no more than `slack` count as equal.
    """
    open_lines: list[int] = []
    for index, depth in enumerate(depths):
        while open_lines and depths[open_lines[-1]] >= depth - slack:
            open_lines.pop()
        yield open_lines[-1] if open_lines else -1
        open_lines.append(index)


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
    read = [(_entry(row, columns, table.place, usual), row) for row in rows]
    if "level" in roles:
        return _by_level(read, columns, usual)
    entries = list(_continued([entry for entry, _ in read], notices))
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
            i: column._replace(role="level", level=1000) if column.role == "label" else column
            for i, column in columns.items()
        }
    return columns


def _first(columns: dict[int, Column], role: str) -> int:
    return min(position for position, column in columns.items() if column.role == role)


def _entry(row: Row, columns: dict[int, Column], place: str, usual: str) -> Entry:
    entry = Entry(f"{place}, row {row.number}")
    language = next((row.cell(i) for i, c in columns.items() if c.role == "language"), "") or usual
    for position, column in columns.items():
        text = row.cell(position)
        if column.role == "target" and text:
            column = _relation(row.cell(_first(columns, "relation")), entry.place)
        entry.add(column, text, language)
    return entry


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
                last.cells[role] += cells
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
