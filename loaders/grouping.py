"""Pairs filed by their first part, and walks along such a filing."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

Value = TypeVar("Value")


def reachable(starts: Iterable[str], successors: dict[str, list[str]]) -> set[str]:
    """The starts and all that follows from them."""
    found = set(starts)
    pending = list(found)
    while pending:
        for successor in successors.get(pending.pop(), ()):
            if successor not in found:
                found.add(successor)
                pending.append(successor)
    return found


def grouped(pairs: Iterable[tuple[str, Value]]) -> dict[str, list[Value]]:
    groups: dict[str, list[Value]] = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
