"""Where a table's header is, below whatever title stands above it."""

from collections.abc import Callable, Hashable, Sequence

from loaders.tables.rows import Row, Table

# What a header cell stands for, or None if it is no known column.
Recogniser = Callable[[str], Hashable | None]

HEADER_ROWS = 200  # how far down a header is sought
_TITLE_ROWS = 10
_WIDE_TITLE_ROWS = 5  # such as "Author, Date", which are as wide as a short header


def find_header(rows: Sequence[Row], recognise: Recogniser) -> tuple[int, int]:
    """The index of the row that names most known columns, and how many it names."""
    best, most = 0, 0
    widths: list[int] = []
    for index, row in enumerate(rows[:HEADER_ROWS]):
        known = len(set(map(recognise, filter(None, row.cells))) - {None})
        filled = sum(map(bool, row.cells))
        # "term" or "name" may be an entry too. Below the top, one known word makes a header only
        # where what stands above it looks like a title.
        set_apart = 0 < index < _TITLE_ROWS and _gaps(rows[: index + 2]) == [index]
        as_wide = sum(width >= filled for width in widths)
        on_top = (
            as_wide <= _WIDE_TITLE_ROWS
            if known > 1
            else (index < _TITLE_ROWS and not as_wide) or set_apart
        )
        if known > most and on_top:
            best, most = index, known
        widths.append(0 if row.cells[0].startswith("#") else filled)
    return best, most


def _gaps(rows: Sequence[Row]) -> list[int]:
    """The indexes of the rows that follow an empty one."""
    return [i for i in range(1, len(rows)) if rows[i].number > rows[i - 1].number + 1]


def split_at_header(place: str, rows: list[Row], recognise: Recogniser) -> Table:
    start, known = find_header(rows, recognise)
    if not known:
        return _below_title(place, rows)
    header = rows[start].cells
    # Joined files and paged exports repeat their header.
    body = [row for row in rows[start + 1 :] if known == 1 or row.cells != header]
    table = Table(place, body, header, rows[:start], header_row=rows[start])
    if start > 1 and known == 1:
        table.notices.append(
            f"{place}: row {rows[start].number} was read as the header, below a title."
        )
    return table


def _below_title(place: str, rows: list[Row]) -> Table:
    """A table with no header. Its title is one lone cell, or several above an empty row."""
    start = next((i for i, row in enumerate(rows[:_TITLE_ROWS]) if len(row.cells) > 1), 0)
    if (
        not (start == 1 or start in _gaps(rows[: start + 1]))
        or any(len(row.cells) == 1 for row in rows[start:])
        or rows[start].cells[0] in ("", rows[start - 1].cells[0])  # the top of a table of levels
    ):
        return Table(place, rows)
    notice = f"{place}: what stands above row {rows[start].number} was read as a title."
    return Table(place, rows[start:], above=rows[:start], notices=[notice])
