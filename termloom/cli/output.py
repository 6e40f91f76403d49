"""Results to stdout, as a table or as JSON."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def print_json(result: Any) -> None:
    import orjson

    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    print(orjson.dumps(result, _as_json, options).decode())


def _as_json(value: Any) -> Any:
    """Named tuples are lists; paths, Neo4j's dates and the like are text."""
    return list(value) if isinstance(value, tuple) else str(value)


def cell(value: Any) -> str:
    """A value as one line of plain text, which cannot drive the terminal."""
    if isinstance(value, str):
        return value if value.isprintable() else _CONTROL.sub(" ", value)
    if value is None or value is False:
        return ""
    if value is True:
        return "yes"
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    return cell(str(value))


def print_table(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> None:
    """Aligned columns at a terminal; tab-separated values in a pipe."""
    rows = list(rows)
    if not rows:
        return
    columns = columns or list(rows[0])
    cells = {column: [cell(row.get(column)) for row in rows] for column in columns}
    if sys.stdout.isatty():
        _print_aligned({column: texts for column, texts in cells.items() if any(texts)})
    else:
        print("\n".join(map("\t".join, [cells.keys(), *zip(*cells.values(), strict=True)])))


def _print_aligned(cells: Mapping[str, list[str]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for column in cells:
        table.add_column(Text(column), overflow="fold")
    for line in zip(*cells.values(), strict=True):
        table.add_row(*map(Text, line))
    Console().print(table)


def print_rows(
    rows: Sequence[Mapping[str, Any]], as_json: bool, columns: Sequence[str] | None = None
) -> None:
    """JSON has every field; the table has `columns`."""
    if as_json:
        print_json(rows)
    else:
        print_table(rows, columns)


def print_summary(summary: Mapping[str, Any], as_json: bool) -> None:
    """JSON has the lists in full; the line has their lengths."""
    if as_json:
        print_json(summary)
    else:
        sizes = {key: len(value) for key, value in summary.items() if isinstance(value, list)}
        print(", ".join(f"{key}: {cell(value)}" for key, value in {**summary, **sizes}.items()))
