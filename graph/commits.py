"""Tell whether anyone else has changed the database, without reading what it holds."""

import base64
import re
from collections.abc import Callable

from graph.store import Store

# A bookmark ends in the database's UUID and the number of its last commit, in PackStream.
_BOOKMARK = re.compile(rb"(?s).*\xcc\x10.{16}(?:([\0-\x7f])|\xc9(.{2})|\xca(.{4})|\xcb(.{8}))\x90")


class Watch:
    """Compares the commits that the database has had with those that this store has made."""

    def __init__(self, store: Store, on_stranger: Callable[[], None]) -> None:
        self._store = store
        self._on_stranger = on_stranger
        self.restart()

    def restart(self) -> None:
        self.stamp, self._writes = self._store.stamp(), self._store.writes

    def look(self) -> None:
        """Call `on_stranger` unless every commit since the last look was certainly ours."""
        stamp, writes = self._store.stamp(), self._store.writes
        if stamp != self.stamp:
            before, after = commit_number(self.stamp), commit_number(stamp)
            if before is None or after is None or after - before > writes - self._writes:
                self._on_stranger()
        self.stamp, self._writes = stamp, writes


def commit_number(stamp: str) -> int | None:
    """None if the server writes its bookmarks in another way.

    >>> commit_number("FB:kcwQfWFYEy0gQDWACmzBqHLsqckAvJA="), commit_number("other")
    (188, None)
    """
    if not re.fullmatch(r"FB:(?:[\w+/=]{4})+", stamp):
        return None
    found = _BOOKMARK.fullmatch(base64.b64decode(stamp.removeprefix("FB:")))
    return int.from_bytes(b"".join(found.groups(b""))) if found else None
