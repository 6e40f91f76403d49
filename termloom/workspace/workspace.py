"""The folder that holds one graph's private server and cache, and the way in to that graph."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import urlsplit

import platformdirs

from graph.errors import DiskError
from graph.server import Address, PrivateServer
from termloom.errors import RequestError

if TYPE_CHECKING:
    from graph.store import Store
    from termloom.workspace.knowledge import Knowledge
    from termloom.workspace.snapshots import Snapshots

NOTHING_BUILT = "Nothing has been built yet; try `termloom demo` or `termloom build FILE`."


class Workspace:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or platformdirs.user_data_path("termloom")).expanduser().resolve()
        self.cache = self.path / "cache"
        self.server = PrivateServer(self.path / "server")
        self.external = bool(os.environ.get("NEO4J_URI"))
        self._locked = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.disconnect()
        # The next command then starts the server afresh, and it recovers its store.
        failed = isinstance(sys.exception(), DiskError) and not self.external
        if failed and (process := self.server.process()):
            process.kill()  # it could not shut down cleanly, and would try for minutes
            self.server.stop()

    def disconnect(self) -> None:
        self.__dict__.pop("snapshots", None)
        if store := self.__dict__.pop("store", None):
            store.close()

    @cached_property
    def store(self) -> Store:
        """The graph. The private server is started if need be."""
        from graph import schema
        from graph.store import Store

        store = Store(_external_address() if self.external else self.server.start())
        try:
            schema.check_version(schema.stored_version(store))
        except BaseException:
            store.close()
            raise
        return store

    @cached_property
    def snapshots(self) -> Snapshots:
        from termloom.workspace.snapshots import Snapshots

        return Snapshots(self.cache / "snapshots", self.store)

    @property
    def is_new(self) -> bool:
        """Whether there is certainly no graph. Asking starts no server."""
        return not self.external and not self.server.has_store()

    def knowledge(self) -> Knowledge:
        """What has been learned. Raises BusyError while a run is unfinished."""
        from graph import runs
        from graph.sources import read_sources
        from termloom.workspace.knowledge import Knowledge

        if self.is_new:
            raise RequestError(NOTHING_BUILT)
        run = runs.last_run(self.store)
        sources = read_sources(self.store)
        if run and run["state"] != "finished" and not self._locked:
            raise runs.busy(self.store, run["command"])
        for source in sources.values():
            if source.unfinished:
                raise runs.busy(self.store, source.unfinished)
        return Knowledge(self, sources, run)

    @contextmanager
    def reading(self) -> Iterator[Knowledge]:
        """Knowledge for one answer, which is refused if a run began while it was being made."""
        from graph import runs

        knowledge = self.knowledge()

        def require_same_run() -> None:
            if (run := runs.last_run(self.store)) and run != knowledge.run:
                raise runs.busy(self.store, run["command"], finished=run["state"] == "finished")

        try:
            yield knowledge
        except Exception:
            require_same_run()
            raise
        require_same_run()

    @contextmanager
    def locked(self, command: str = "review") -> Iterator[None]:
        """Be the only termloom that writes to the graph."""
        from graph import runs

        if self._locked:
            yield
            return
        with runs.locked(self.store, command), self.snapshots.watching():
            self._locked = True
            try:
                yield
            finally:
                self._locked = False

    @contextmanager
    def writing(self, command: str, **parameters: Any) -> Iterator[int]:
        """Hold the lock and record a run, whose id is given. Readers are told that it is busy."""
        from graph import runs, schema

        with self.locked(command):
            schema.install(self.store)
            with runs.recorded(self.store, command, parameters) as run:
                yield run


def _external_address() -> Address:
    uri = os.environ["NEO4J_URI"]
    try:
        parts = urlsplit(uri)
    except ValueError as error:
        raise RequestError("NEO4J_URI is not an address like bolt://HOST:7687.") from error
    if "@" in parts.netloc:
        raise RequestError("Give the login in NEO4J_USERNAME and NEO4J_PASSWORD, not in NEO4J_URI.")
    return Address(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or "neo4j",
        os.environ.get("NEO4J_HTTP_URL") or f"http://{parts.netloc.rsplit(':', 1)[0]}:7474",
        None,
    )
