"""What every benchmark needs: the cost of a whole process, and a table to show it in."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

TERMLOOM = [sys.executable, "-m", "termloom"]

# Programs run from bytecode, as they do once installed.
_ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
# A child's peak memory counts its parent's, so a small process stands between us and the command.
_LAUNCHER = """
import os, sys, time
report, *command = sys.argv[1:]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
with open(report, "w") as stream:
    print(time.perf_counter() - start, sum(usage[:2]), usage.ru_maxrss, file=stream)
sys.exit(os.waitstatus_to_exitcode(status))
"""
_RSS_UNITS_PER_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str
    log: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def timed(command: Sequence[object], runs: int = 1, text: str = "") -> Timing:
    """The quickest of the runs by the clock, with `text` as standard input. Not for Windows."""
    return min(_run([str(part) for part in command], text) for _ in range(runs))


def _run(command: list[str], text: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "cost")
        result = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, report, *command],
            input=text,
            capture_output=True,
            encoding="utf-8",
            env=_ENVIRONMENT,
        )
        if result.returncode:
            raise RuntimeError(f"{shlex.join(command)}: {result.stderr}")
        seconds, cpu_seconds, peak = map(float, report.read_text(encoding="ascii").split())
    megabytes = peak / _RSS_UNITS_PER_MEGABYTE
    return Timing(seconds, cpu_seconds, megabytes, result.stdout, result.stderr)


def print_markdown(header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """A Markdown table, each row as soon as it is known. Floats get three decimals."""
    _print_row(header)
    _print_row(["---"] * len(header))
    for row in rows:
        _print_row(row)
    print(flush=True)


def _print_row(row: Iterable[object]) -> None:
    cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
    print(f"| {' | '.join(cells)} |", flush=True)
