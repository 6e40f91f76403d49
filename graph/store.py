"""A connection to one Neo4j database, whose failures are all GraphErrors."""

import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j import exceptions

from graph.errors import DiskError, GraphError
from graph.server import Address

Row = dict[str, Any]
Item = TypeVar("Item")
Result = TypeVar("Result")

_OLDEST_SERVER = (5, 23)
_RETRY_SECONDS = 3.0
_CONNECTIONS = 2
_DISK_TROUBLE = re.compile("No space left|Could not append transaction|needs to be restarted")


class Runner(Protocol):
    """A store or one of its transactions."""

    def read(self, cypher: str, /, **parameters: Any) -> list[Row]: ...
    def write(self, cypher: str, /, **parameters: Any) -> list[Row]: ...


class Watcher(Protocol):
    """Told of a store's writes; see `graph.commits`."""

    def look(self) -> None: ...
    def restart(self) -> None: ...


class Transaction:
    def __init__(self, transaction: neo4j.Transaction | neo4j.ManagedTransaction) -> None:
        self._transaction = transaction
        self.changed = False
        self.deleted_edges = 0

    def read(self, cypher: str, /, **parameters: Any) -> list[Row]:
        with _lent(parameters) as lent:
            return [dict(record.items()) for record in self._transaction.run(cypher, lent)]

    def write(self, cypher: str, /, **parameters: Any) -> list[Row]:
        with _lent(parameters) as lent:
            result = self._transaction.run(cypher, lent)
            rows = [dict(record.items()) for record in result]
            counters = result.consume().counters
        self.changed |= counters.contains_updates
        self.deleted_edges += counters.relationships_deleted
        return rows


@contextmanager
def _lent(parameters: Row) -> Iterator[Row]:
    """The driver holds parameters in a reference cycle, where gigabytes of rows would pile up."""
    lists = {name: list(value) for name, value in parameters.items() if isinstance(value, list)}
    yield parameters | lists
    for copy in lists.values():
        copy.clear()


class Store:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.writes = 0  # how many of our transactions changed something, or may have
        self.deleted_edges = 0
        self.watch: Watcher | None = None
        self._counting = threading.Lock()
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=10,
                max_transaction_retry_time=_RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                fetch_size=-1,
            )
            try:
                self._require_version(self._driver.get_server_info().agent)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def session(self, read_only: bool = False) -> Iterator[neo4j.Session]:
        """A driver session that sees all that this store has written."""
        with (
            self._explained(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=neo4j.READ_ACCESS if read_only else neo4j.WRITE_ACCESS,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session,
        ):
            yield session

    def read(self, cypher: str, /, **parameters: Any) -> list[Row]:
        with self.session(read_only=True) as session:
            return session.execute_read(lambda tx: Transaction(tx).read(cypher, **parameters))

    def write(self, cypher: str, /, **parameters: Any) -> list[Row]:
        with self.transaction() as transaction:
            return transaction.write(cypher, **parameters)

    def change_schema(self, cypher: str, /, **parameters: Any) -> None:
        """The server makes several commits of this, which no watch can count."""
        self._look()
        with self._transaction() as transaction:
            transaction.write(cypher, **parameters)
        if self.watch:
            self.watch.restart()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Statements that are committed together when the block ends, or not at all."""
        self._look()
        with self._transaction() as transaction:
            yield transaction
        self._look()

    def write_in_parallel(
        self, parts: Iterable[Item], write: Callable[[Transaction, Item], Result]
    ) -> list[Result]:
        """A transaction for each part. No two parts may touch the same node."""

        def commit(part: Item) -> Result:
            with self._transaction() as transaction:
                return write(transaction, part)

        self._look()
        results = list(in_parallel(commit, parts))
        self._look()
        return results

    def _look(self) -> None:
        """Before a write too: one that changes nothing must not pass for a stranger's commit."""
        if self.watch:
            self.watch.look()

    @contextmanager
    def _transaction(self) -> Iterator[Transaction]:
        with self.session() as session, session.begin_transaction() as opened:
            transaction = Transaction(opened)
            yield transaction
            with self._counting:
                self.writes += transaction.changed
                self.deleted_edges += transaction.deleted_edges

    def stamp(self) -> str:
        """A text that changes whenever anyone commits a change to the database."""
        with self.session(read_only=True) as session:
            session.run("RETURN 1").consume()
            return " ".join(sorted(session.last_bookmarks().raw_values))

    def _require_version(self, agent: str) -> None:
        numbers = agent.partition("/")[2].replace("-", ".").split(".")[:2]
        if all(map(str.isdigit, numbers)) and tuple(map(int, numbers)) < _OLDEST_SERVER:
            raise GraphError(
                f"{self.address.uri} runs {agent}; termloom needs Neo4j 5.23 or later."
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        uri = self.address.uri
        try:
            yield
        except exceptions.AuthError as error:
            where = self.address.password_file or "NEO4J_USERNAME and NEO4J_PASSWORD"
            raise GraphError(f"Neo4j at {uri} refused the password; check {where}.") from error
        except exceptions.ConfigurationError as error:
            raise GraphError(f"{uri} is not a Neo4j address like bolt://HOST:7687.") from error
        except exceptions.DriverError as error:
            raise GraphError(
                f"Neo4j at {uri} does not answer; once it runs, give the same command again."
            ) from error
        except exceptions.Neo4jError as error:
            message = error.message or str(error)
            if _DISK_TROUBLE.search(message):
                restart = "" if self.address.password_file else ", restart it"
                raise DiskError(
                    f"Neo4j cannot write to its disk. Make room{restart}, "
                    "then give the same command again."
                ) from error
            raise GraphError(f"Neo4j: {message}") from error


def batches(rows: Sequence[Item], size: int = 10_000) -> Iterator[Sequence[Item]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def in_parallel(work: Callable[[Item], Result], parts: Iterable[Item]) -> Iterator[Result]:
    """In order. The server gives a query one core, and the next is prepared while it works."""
    with ThreadPoolExecutor(_CONNECTIONS) as pool:
        pending: deque[Future[Result]] = deque()
        for part in parts:
            pending.append(pool.submit(work, part))
            if len(pending) > _CONNECTIONS:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def collected(runner: Runner, match: str, row: str, /, **parameters: Any) -> list[Any]:
    """The value of `row` for every match. One long list travels far quicker than many records."""
    return runner.read(f"{match} RETURN collect({row}) AS rows", **parameters)[0]["rows"]
