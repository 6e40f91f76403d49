"""A corpus as a stream of blocks of text, however large its files are."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from loaders.errors import InputError
from loaders.files.archive import DAMAGE, decompressed
from loaders.files.source import encoding_of, read_text
from loaders.texts.documents import Notify, document_files, is_plain_text, read_document

BLOCK_CHARACTERS = 1 << 23

_HEAD_BYTES = 1 << 20
_FILES_AT_ONCE = 4
_CUTS = [re.compile(rf"(?s).*{end}") for end in (r"\n[ \t]*\n", r"[.!?]\s", r"\s")]


def corpus_files(paths: Iterable[str | Path], notify: Notify = lambda _: None) -> list[Path]:
    """The files named and those under the folders named: each once, in an order of their own."""
    named = [Path(path).expanduser() for path in paths]
    if missing := [path for path in named if not path.exists()]:
        raise InputError(f"There is no file or folder {missing[0]}.")
    files = {file.resolve(): file for file in document_files(named, notify)}
    return [files[place] for place in sorted(files)]


def read_blocks(files: Iterable[Path], notify: Notify = lambda _: None) -> Iterator[str]:
    """The files' text, in blocks of whole sentences.

    A file that is empty, unreadable or not text is named through `notify` and skipped.
    """
    pending: list[str] = []
    size = 0
    for piece in _interleaved(_pieces(file, notify) for file in files):
        pending.append(piece)
        size += len(piece)
        if 2 * size >= BLOCK_CHARACTERS:
            yield "\n\n".join(pending)
            pending, size = [], 0
    if pending:
        yield "\n\n".join(pending)


def _interleaved(readers: Iterator[Iterator[str]]) -> Iterator[str]:
    """Unpacking is the slowest step, so several files take turns, each read ahead in a thread."""
    with ThreadPoolExecutor(_FILES_AT_ONCE) as pool:
        ahead: deque[tuple[Iterator[str], Future[str | None]]] = deque()
        while True:
            for reader in islice(readers, _FILES_AT_ONCE - len(ahead)):
                ahead.append((reader, pool.submit(next, reader, None)))
            if not ahead:
                return
            reader, future = ahead.popleft()
            if (piece := future.result()) is not None:
                ahead.append((reader, pool.submit(next, reader, None)))
                yield piece


def _pieces(path: Path, notify: Notify) -> Iterator[str]:
    has_text = has_bad_bytes = False
    try:
        for piece in _stream(path) if is_plain_text(path) else [read_document(path)]:
            if piece and not piece.isspace():
                has_text, has_bad_bytes = True, has_bad_bytes or "\ufffd" in piece
                yield piece
    except InputError as error:
        notify(f"Skipped: {error}")
    except DAMAGE as error:
        cause = getattr(error, "strerror", None) or error
        notify(f"Skipped {'the rest of ' * has_text}{path}: it cannot be read ({cause}).")
    else:
        if not has_text:
            notify(f"Skipped {path}: it is empty.")
        elif has_bad_bytes:
            notify(f"{path} has characters that cannot be decoded; they count as marks.")


def _stream(path: Path) -> Iterator[str]:
    with path.open("rb") as file, decompressed(file) as stream:
        encoding = encoding_of(stream.read(_HEAD_BYTES), str(path))
        stream.seek(0)
        # Accents may come only after the head.
        text = io.TextIOWrapper(stream, "utf-8" if encoding == "ascii" else encoding, "replace")
        rest = ""
        while len(block := rest + text.read(BLOCK_CHARACTERS)) >= BLOCK_CHARACTERS:
            ends = (pattern.match(block, len(block) // 2) for pattern in _CUTS)
            cut = next((found.end() for found in ends if found), len(block))
            yield block[:cut]
            rest = block[cut:]
        yield block


def read_word_lists(location: str | Path) -> dict[str, list[str]]:
    """A thesaurus in Moby's layout: on each line a word, then its related words, with commas."""
    lists: dict[str, list[str]] = {}
    for line in read_text(location).lower().splitlines():
        word, *related = (cell.strip() for cell in line.split(","))
        if any(related):
            lists.setdefault(word, []).extend(filter(None, related))
    if not lists:
        raise InputError(f"No line of {location} is a word and its related words, with commas.")
    return lists
