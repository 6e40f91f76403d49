"""What the packages log, shown on stderr: notices, stages and downloads."""

import logging
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from termloom.cli.output import cell


@contextmanager
def showing_progress() -> Iterator[None]:
    lines = ProgressLines()
    for package in ("termloom", "graph", "loaders"):
        logging.getLogger(package).addHandler(lines)
        logging.getLogger(package).setLevel(logging.INFO)
    meter = logging.getLogger("graph.meter")
    meter.addHandler(DownloadBar())
    meter.setLevel(logging.DEBUG)
    meter.propagate = False
    try:
        yield
    finally:
        lines.clear()


class ProgressLines(logging.Handler):
    """A line for each message and each finished stage. A terminal also shows the running stage."""

    def __init__(self) -> None:
        super().__init__()
        self._shown = 0  # the length of the line that the next one overwrites

    def emit(self, record: logging.LogRecord) -> None:
        line = cell(record.getMessage())
        self.clear()
        if not hasattr(record, "stage") or hasattr(record, "seconds"):
            print(line, file=sys.stderr, flush=True)
        elif sys.stderr.isatty():
            line = line[: shutil.get_terminal_size().columns - 1]
            print(line, end="\r", file=sys.stderr, flush=True)
            self._shown = len(line)

    def clear(self) -> None:
        if self._shown:
            print(" " * self._shown, end="\r", file=sys.stderr, flush=True)
        self._shown = 0


class DownloadBar(logging.Handler):
    """Draws the progress that graph.server.downloads reports, at a terminal."""

    def __init__(self) -> None:
        super().__init__()
        self._bar: Any = None

    def emit(self, record: logging.LogRecord) -> None:
        progress = vars(record)["progress"]
        if progress.ended and self._bar:
            self._bar.stop()
            self._bar = None
        elif not progress.ended and sys.stderr.isatty():
            self._bar = self._bar or _started_bar(progress.title)
            (task,) = self._bar.task_ids
            self._bar.update(task, completed=progress.received, total=progress.size or None)


def _started_bar(title: str) -> Any:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn(title, markup=False),
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TransferSpeedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
    )
    bar.add_task("")
    bar.start()
    return bar
