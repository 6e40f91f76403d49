"""One writer at a time, and a dated record of what each did."""

import json
import logging
import random
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from graph.errors import BusyError, GraphError
from graph.store import Row, Runner, Store

log = logging.getLogger(__name__)

# These bring every vector and link up to date.
_COMPLETE = ("build", "demo", "emerge", "remove")
_WRITERS = """
SHOW TRANSACTIONS YIELD database, metaData
WHERE database = $database AND metaData.termloom_writer IS NOT NULL
RETURN metaData.termloom_writer AS command
"""
_BEGIN = """
OPTIONAL MATCH (done:Termloom:Run {state: 'finished'})
WITH coalesce(max(done.id), 0) + 1 AS id
OPTIONAL MATCH (cut:Termloom:Run {id: id})
WITH id, cut.command AS stopped
MERGE (run:Termloom:Run {id: id})
ON CREATE SET run += $properties,
    run += {at: datetime(), appeared: [], vanished: [], moved: [], state: $state}
RETURN id, stopped
"""


def writers(store: Store) -> list[str]:
    """The commands that hold the writer's lock or are trying for it."""
    with store.session() as session:  # a cluster must answer from its leader
        return session.run(_WRITERS, database=store.address.database.lower()).value()


@contextmanager
def locked(store: Store, command: str) -> Iterator[None]:
    """Wait until no other command writes to this database, from any machine.

    The lock is an idle transaction with a mark on it, so it ends with its process however that
    dies. Each contender opens its own before looking for others, and so two cannot both win.
    """
    waiting = False
    while True:
        with (
            store.session() as session,
            session.begin_transaction({"termloom_writer": command}, timeout=0) as mark,
        ):
            mark.run("RETURN 1").consume()
            others = writers(store)
            if len(others) <= 1:
                yield
                mark.rollback()
                return
        if not waiting:
            others.remove(command)
            log.info("Waiting for `termloom %s`, which is changing the graph ...", others[0])
        waiting = True
        time.sleep(random.uniform(0.2, 0.8))


@contextmanager
def recorded(store: Store, command: str, parameters: Mapping[str, Any]) -> Iterator[int]:
    """Record a run and give its id. The caller holds the lock.

    A run that was cut short is taken up again, so that history reads as if it had not been. It
    stays unfinished unless this command does all that the stopped one would have.
    """
    properties = _properties(command, parameters)
    [run] = store.write(_BEGIN, properties=properties, state="running")
    match, writes = "MATCH (run:Termloom:Run {id: $id})", store.writes
    try:
        yield run["id"]
    except Exception:
        if store.writes == writes and not run["stopped"]:
            with suppress(GraphError):
                store.write(f"{match} DELETE run", id=run["id"])
        raise
    if run["stopped"] in (None, command) or command in _COMPLETE:
        finished = properties | {"state": "finished"}
        store.write(f"{match} SET run += $finished", id=run["id"], finished=finished)


def record_done(transaction: Runner, command: str, parameters: Mapping[str, Any]) -> None:
    """Record a change that is whole in this one transaction, and so never leaves the graph busy.

    The caller holds the lock. A run that was cut short stays the last, in place of this one.
    """
    transaction.write(_BEGIN, properties=_properties(command, parameters), state="finished")


def _properties(command: str, parameters: Mapping[str, Any]) -> Row:
    text = json.dumps(parameters, default=str, ensure_ascii=False)
    return {"command": command, "parameters": text}


def last_run(store: Store) -> Row | None:
    rows = store.read(
        """
        MATCH (run:Termloom:Run) RETURN run.id AS id, run.state AS state, run.command AS command
        ORDER BY id DESC LIMIT 1
        """
    )
    return rows[0] if rows else None


def busy(store: Store, command: str, finished: bool = False) -> BusyError:
    """Why the graph cannot be read while `command` is unfinished."""
    if finished or writers(store):
        return BusyError(f"The graph is busy: `termloom {command}` is changing it; try again soon.")
    return stopped(command)


def stopped(command: str) -> BusyError:
    return BusyError(
        f"The graph is busy: `termloom {command}` was stopped halfway; give that command again."
    )


def read_runs(store: Store) -> list[Row]:
    """Every run, oldest first, with the number of links that it changed."""
    rows = store.read(
        """
        MATCH (run:Termloom:Run)
        RETURN run.id AS id, toString(datetime.truncate('second', run.at)) AS at,
               run.command AS command, run.parameters AS parameters, run.state AS state,
               size(run.appeared) AS appeared, size(run.vanished) AS vanished,
               size(run.moved) AS moved
        ORDER BY id
        """
    )
    return [row | {"parameters": json.loads(row["parameters"])} for row in rows]
