"""Writing a result where the user asked for it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from graph.server.files import replacing
from termloom.errors import RequestError


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    with writing(path) as stream:
        stream.writelines(chunks)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Whole or not at all. A link is followed, and a file that is replaced keeps its mode."""
    if path.exists() and not path.is_file() and not path.is_dir():  # a pipe or a device
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    try:
        with replacing(target) as draft, draft.open("wb") as file:
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            yield file
    except OSError as error:
        raise RequestError(f"{path} cannot be written: {error.strerror}.") from error
