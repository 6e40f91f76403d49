"""What `export` is asked for, and what it gives."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple


class Request(NamedTuple):
    output: Path | None = None
    format: str | None = None
    space: str | None = None
    language: str | None = None
    changes: bool = False
    links: bool = False
    proposed: float | None = None  # the least score of the unreviewed links that may go out
    base: str | None = None
    no_encoder: bool = False
    overwrite: bool = False  # even a file that the graph was loaded from

    @property
    def suffix(self) -> str:
        return self.output.suffix.lower() if self.output else ""


class Export(NamedTuple):
    content: Iterable[bytes]
    summary: dict[str, Any]
