"""A backup is gzipped JSON, a document a line: a header, batches of nodes and of edges, the totals.

Edges name their ends by the nodes' positions in the file. A `vector` that is `true` follows from
its node's `axes` and `weights`, and the header's `general_size`.
"""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

import orjson

from graph import schema
from graph.errors import GraphError
from graph.store import Row

FORMAT = "termloom backup"


def compressed_line(document: Row) -> bytes:
    """Gzip files may be joined end to end, so lines can be compressed in parallel."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
    return gzip.compress(orjson.dumps(document, option=options), 2, mtime=0)


def documents(path: Path) -> Iterator[Row]:
    """The header comes first."""
    try:
        with gzip.open(path) as stream:
            header = orjson.loads(stream.readline(1000))
            if not isinstance(header, dict) or header.get("format") != FORMAT:
                raise ValueError
            schema.check_version(header["version"])
            yield header
            yield from map(orjson.loads, stream)
    except (gzip.BadGzipFile, EOFError, ValueError, zlib.error) as error:
        raise GraphError(f"{path} is not a termloom backup, or is damaged.") from error


def is_backup(path: Path) -> bool:
    try:
        next(documents(path))
    except GraphError:
        return False
    return True


def check_backup(path: Path) -> None:
    """Read it through, so that a damaged file is refused before anything is deleted."""
    if not sum("totals" in document for document in documents(path)):
        raise GraphError(f"{path} is cut short.")
