"""Pairs filed by their first part, and walks along such a filing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


def reachable(starts: Iterable[Key], successors: Mapping[Key, Iterable[Key]]) -> set[Key]:
    """The starts and all that follows from them."""
    found = set(starts)
    pending = list(found)
    while pending:
        for successor in successors.get(pending.pop(), ()):
            if successor not in found:
                found.add(successor)
                pending.append(successor)
    return found


def grouped(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, list[Value]]:
    groups: dict[Key, list[Value]] = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
