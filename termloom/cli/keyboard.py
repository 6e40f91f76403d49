"""Single key presses from the terminal."""

import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

ESCAPE = "\x1b"
END_OF_INPUT = "\x04"


@contextmanager
def single_keys(enabled: bool = True) -> Iterator[None]:
    """Deliver keys at once and without echo, or (not `enabled`) go back to whole lines.

    The mode lasts between keys, so a key pressed while a decision is being saved is not lost.
    """
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    before, mode = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    by_line = termios.ICANON | termios.ECHO
    mode[tty.LFLAG] = mode[tty.LFLAG] & ~by_line if enabled else mode[tty.LFLAG] | by_line
    mode[tty.CC][termios.VMIN], mode[tty.CC][termios.VTIME] = 1, 0
    termios.tcsetattr(sys.stdin, termios.TCSANOW, mode)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def read_key() -> str:
    """One key. An arrow or function key is ESCAPE: the "A" that ends Up must not mean accept."""
    if sys.platform == "win32":
        key = typer.getchar()
        return key if len(key) == 1 else ESCAPE
    key = _read_byte().decode("latin-1") or END_OF_INPUT
    if key == ESCAPE:
        while select.select([sys.stdin], [], [], 0.05)[0] and _read_byte():
            pass
    return key


def read_line(prompt: str) -> str:
    if sys.platform == "win32":
        return input(prompt).strip()
    with single_keys(enabled=False):
        print(prompt, end="", flush=True)
        line = bytearray()
        while (byte := _read_byte()) not in (b"\n", b""):
            line += byte
    return line.decode(sys.stdin.encoding, "replace").strip()


def _read_byte() -> bytes:
    # Past Python's buffer, which would swallow what was typed ahead.
    return os.read(sys.stdin.fileno(), 1)
