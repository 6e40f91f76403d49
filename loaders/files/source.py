"""A path or URL to its bytes and text: the only place where a reader's input is opened."""

import io
import logging
import re
import sys
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from loaders import limits
from loaders.errors import InputError
from loaders.files.archive import COMPRESSED_SUFFIXES, unpack

Location = str | Path

_URL = re.compile(r"(https?):/+(?=[^/])", re.IGNORECASE)
_ACCEPT = "text/turtle, application/rdf+xml;q=0.9, application/ld+json;q=0.8, */*;q=0.5"
# What people's editors and spreadsheets save. Each more is one more way to misread a short file.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "mac-roman", "iso8859-2", "iso8859-15"),
    *("shift_jis", "euc-jp", "gb18030"),
)

log = logging.getLogger(__name__)


def read_bytes(location: Location) -> bytes:
    """The content of a file, a URL or standard input ("-"), unpacked."""
    place = describe(location)
    url = _url(location)
    try:
        data = _download(url, place) if url else _read_file(Path(location).expanduser(), place)
    except OSError as error:
        cause = error.strerror or str(error)
        raise InputError(f"Cannot read {place}: {cause}.") from error
    return unpack(data, place)


def read_text(location: Location) -> str:
    """The text of a file or URL, with no byte-order mark and with \\n line ends."""
    return decode(read_bytes(location), describe(location))


def decode(data: bytes, place: str, keep_line_ends: bool = False) -> str:
    """The text in `data`. `place` names it in a message."""
    newline = "" if keep_line_ends else None
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding_of(data, place), newline=newline).read()
    except UnicodeError as error:
        raise InputError(f"{place} is damaged or cut short. Save it as UTF-8.") from error
    return text.lstrip("\ufeff").replace("\0", " ")  # as fixed-width exports pad their cells


def encoding_of(data: bytes, place: str) -> str:
    if data.isascii() and b"\0" not in data:
        return "ascii"  # chardet is slow to start, and calls a short text with an escape binary

    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    if not (encoding := found["encoding"]):
        raise InputError(f"{place} is not text in a known encoding. Save it as UTF-8.")
    if not encoding.lower().startswith(("ascii", "utf")):
        _warn_of_guess(place, encoding)
    return encoding


@cache  # a file may be decoded more than once
def _warn_of_guess(place: str, encoding: str) -> None:
    advice = "If its accents look wrong, save it as UTF-8."
    log.warning("%s is not UTF-8, so its encoding was guessed (%s). %s", place, encoding, advice)


def describe(location: Location) -> str:
    """A location as messages name it. A URL loses its password and query, which may be secret."""
    if url := _url(location):
        return re.sub(r"(?<=//)[^/]*@|[?#].*", "", url)
    # The system may give a name as bytes that its locale cannot decode.
    name = str(location).encode(errors="surrogateescape").decode(errors="replace")
    return "standard input" if name == "-" else name


def whereabouts(location: Location) -> str:
    """A location as it is recorded: a path is absolute, so that it holds in any folder."""
    is_path = not _url(location) and str(location) != "-"
    return describe(Path(location).expanduser().resolve() if is_path else location)


def file_name(location: Location) -> PurePosixPath:
    """The last part of a location, without the suffix of its packing.

    >>> file_name("https://example.org/data/stw.ttl.gz?raw=true").name
    'stw.ttl'
    """
    name = Path(describe(location)).name
    path = PurePosixPath(unquote(name) if _url(location) else name)
    return path.with_suffix("") if path.suffix.lower() in (*COMPRESSED_SUFFIXES, ".zip") else path


def _url(location: Location) -> str:
    """The URL that a location is, if any. A Path has folded the two slashes into one."""
    scheme = _URL.match(str(location))
    return f"{scheme[1]}://{str(location)[scheme.end() :]}" if scheme else ""


def _read_file(path: Path, place: str) -> bytes:
    if str(path) == "-":
        data = limits.read_past(sys.stdin.buffer, limits.FILE_BYTES)
    else:
        _check_size(path.stat().st_size, place)
        with path.open("rb") as stream:
            data = limits.read_past(stream, limits.FILE_BYTES)
    _check_size(len(data), place)
    return data


def _download(url: str, place: str) -> bytes:
    import requests

    try:
        with requests.get(
            url, headers={"Accept": _ACCEPT}, stream=True, timeout=limits.DOWNLOAD_SECONDS
        ) as response:
            if not response.ok:
                answer = f"{response.status_code} {response.reason}"
                raise InputError(f"Cannot read {place}: the server answered {answer}.")
            _check_size(int(response.headers.get("Content-Length", 0)), place)
            received = io.BytesIO()
            for chunk in response.iter_content(limits.MEGABYTE):
                received.write(chunk)
                _check_size(received.tell(), place)
            return received.getvalue()
    except (requests.RequestException, ValueError) as error:
        # The library's own message repeats the whole URL, secrets included.
        host = urlsplit(place.replace("[", "").replace("]", "")).netloc
        raise InputError(
            f"Cannot read {place}: the download from {host} failed ({type(error).__name__})."
        ) from error


def _check_size(size: int, place: str) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(
            f"{place} is larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB."
        )
