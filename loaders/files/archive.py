"""Compressed files and archives, known by their first bytes and never unpacked to disk."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any

from loaders import limits
from loaders.errors import InputError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
# What the libraries raise for a damaged or locked file.
DAMAGE = (
    *(OSError, EOFError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError),
)

_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
# Folders, and what archivers and publishers put beside the files that matter.
_LITTER = re.compile(r"(?i)/$|^__MACOSX/|(^|/)(\.DS_Store|(\._|readme|licen[cs]e)[^/]*)$")


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def is_archive(data: bytes) -> bool:
    """Whether unpacked content is still several files: a zip or a tar."""
    return is_zip(data) or (data[257:262] == b"ustar" and b"\x00" in data[:257])


def decompressed(stream: IO[bytes]) -> IO[bytes]:
    """What a gzip, bzip2 or xz stream holds. Any other stream is returned as it is."""
    start = stream.read(10)
    stream.seek(0)
    openers = (opener for mark, opener in _DECOMPRESSORS.items() if re.match(mark, start))
    return next(openers, lambda plain: plain)(stream)


def unpack(data: bytes, place: str) -> bytes:
    """What a compressed file or a zip of one file holds.

    A zip of several files, such as a workbook, is returned as it is once its size has been checked.
    """
    limit = min(limits.UNPACKED_BYTES, max(limits.SMALL_BYTES, limits.PACKING_RATIO * len(data)))

    def check(size: int) -> None:
        if size > limit:
            megabytes = limit // limits.MEGABYTE
            raise InputError(
                f"{place} unpacks to more than {megabytes} MB, the limit for its size."
            )

    with _damage_named(place):
        data = limits.read_past(decompressed(io.BytesIO(data)), limit)
        check(len(data))
        for _ in range(2):  # a workbook, itself a zip, may come zipped
            if not is_zip(data):
                break
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                check(sum(member.file_size for member in archive.infolist()))
                names = [name for name in archive.namelist() if not _LITTER.search(name)]
                if len(names) != 1:
                    return data
                with archive.open(names[0]) as stream:
                    data = limits.read_past(stream, limit)
    if is_zip(data):
        raise InputError(f"{place} holds archives within archives. Unpack it first.")
    return data


def members(data: bytes, place: str, wanted: Callable[[str], bool]) -> dict[PurePosixPath, bytes]:
    """The files with `wanted` base names in a zip or tar that `unpack` gave."""
    with _damage_named(place):
        if is_zip(data):
            with zipfile.ZipFile(io.BytesIO(data)) as zipped:
                paths = ((PurePosixPath(entry.filename), entry) for entry in zipped.infolist())
                return {
                    path: zipped.open(entry).read(entry.file_size)
                    for path, entry in paths
                    if wanted(path.name)
                }
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tarred:
            return {
                path: stream.read()
                for member in tarred
                if wanted((path := PurePosixPath(member.name)).name)
                and member.isfile()
                and not member.issparse()
                and (stream := tarred.extractfile(member))
            }


@contextmanager
def _damage_named(place: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(f"{place} is a damaged or locked archive: {error}.") from error
