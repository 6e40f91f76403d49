"""The limits on what is read. Each lies well above real use."""

import io
import re
from typing import IO

from loaders.errors import InputError
from loaders.records import clean_text

MEGABYTE = 1 << 20

FILE_BYTES = 512 * MEGABYTE
UNPACKED_BYTES = 1024 * MEGABYTE
# Repetitive RDF packs about 50 to 1. Small files may unpack to SMALL_BYTES whatever their ratio.
PACKING_RATIO = 300
SMALL_BYTES = 32 * MEGABYTE
DOWNLOAD_SECONDS = 30  # of silence from the server

LABEL_CHARACTERS = 1_000
URI_CHARACTERS = 2_000
NOTE_CHARACTERS = 100_000
HIERARCHY_LEVELS = 10_000
NESTING_LEVELS = 500  # of XML elements or JSON brackets

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")


def read_past(stream: IO[bytes], limit: int) -> bytes:
    """All of a stream, or just enough to show that it is longer than `limit`."""
    content = io.BytesIO()  # read(limit) would ask for all that memory at once
    while content.tell() <= limit and (chunk := stream.read(MEGABYTE)):
        content.write(chunk)
    return content.getvalue()


def tidy_text(text: str, limit: int, place: str) -> str:
    """A label or note with even spacing and no invisible characters, if it is within `limit`."""
    text = clean_text(text if text.isprintable() else _INVISIBLE.sub("", text))
    if len(text) > limit:
        raise too_long(text, limit, place)
    return text


def too_long(text: str, limit: int, place: str) -> InputError:
    return InputError(f"{place}: “{text[:40]}…” is over the limit of {limit:,} characters.")
