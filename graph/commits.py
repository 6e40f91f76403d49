"""Tell whether anyone else has changed the database, without reading what it holds."""

import base64
import re
from collections.abc import Callable

from graph.store import Store

# A bookmark ends in the database's UUID and the number of its last commit, in PackStream.
_BOOKMARK = re.compile(rb"(?s).*\xcc\x10.{16}(?:([\0-\x7f])|\xc9(.{2})|\xca(.{4})|\xcb(.{8}))\x90")
_NAMES = """
RETURN COUNT { CALL db.propertyKeys() YIELD propertyKey RETURN 1 }
     + COUNT { CALL db.labels() YIELD label RETURN 1 }
     + COUNT { CALL db.relationshipTypes() YIELD relationshipType RETURN 1 } AS names
"""


class Watch:
    """Compares the commits that the database has had with those that this store has made."""

    def __init__(self, store: Store, on_stranger: Callable[[], None]) -> None:
        self._store = store
        self._on_stranger = on_stranger
        self.restart()

    def restart(self) -> None:
        self._writes, self._names = self._store.writes, self._count_names()
        self.stamp = self._store.stamp()

    def look(self) -> None:
        """Call `on_stranger` unless every commit since the last look was certainly ours."""
        stamp, writes = self._store.stamp(), self._store.writes
        if stamp != self.stamp:
            before, after = commit_number(self.stamp), commit_number(stamp)
            if before is None or after is None:
                self._on_stranger()
            elif (surplus := after - before - (writes - self._writes)) > 0:
                # The first use of a label, type or property name is a commit of its own.
                known, self._names = self._names, self._count_names()
                if surplus > self._names - known:
                    self._on_stranger()
        self.stamp, self._writes = stamp, writes

    def _count_names(self) -> int:
        return self._store.read(_NAMES)[0]["names"]


def commit_number(stamp: str) -> int | None:
    """None if the server writes its bookmarks in another way.

    >>> commit_number("FB:kcwQfWFYEy0gQDWACmzBqHLsqckAvJA="), commit_number("other")
    (188, None)
    """
    if not re.fullmatch(r"FB:(?:[\w+/=]{4})+", stamp):
        return None
    found = _BOOKMARK.fullmatch(base64.b64decode(stamp.removeprefix("FB:")))
    return int.from_bytes(b"".join(found.groups(b""))) if found else None
