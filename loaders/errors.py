"""The error that every reader raises, and the wording that messages share."""

from collections.abc import Collection


class InputError(Exception):
    """A file cannot be read. The message names the file, the place and the cause."""


def listed(items: Collection[str], most: int = 3) -> str:
    """A few of many things, for a message.

    >>> listed({"b", "a"}), listed(list("abcde"))
    ('a, b', 'a, b, c and 2 more')
    """
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(sorted(items)[:most]) + rest
