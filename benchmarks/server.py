"""The private server's start and stop, or the cost of the named queries on a built graph.

python -m benchmarks.server                           # start and stop, in a temporary workspace
python -m benchmarks.server WORKSPACE [TERM OTHER]    # each query's plan and warm time
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.measuring import print_markdown
from graph.server import PrivateServer, class_archive, jars, process
from graph.server.java import find_java
from graph.store import Store
from queries.library import named_queries
from termloom.workspace import Workspace

FIRST_QUERY = "MATCH (n:Termloom {key: 'x'})-[r]-(m) RETURN m.text ORDER BY r.score LIMIT 3"


def cycle(server: PrivateServer, *archive_options: str) -> list[str]:
    """Start the server, ask it one thing and stop it."""
    began = time.perf_counter()
    try:
        with patch.object(process, "archive_options", return_value=list(archive_options)):
            address = server.start()
        with closing(Store(address)) as store:
            store.read(FIRST_QUERY)
        running = server.process()
        cpu, resident = running.cpu_times(), running.memory_info().rss
        answered = time.perf_counter()
    finally:
        server.stop()
    return [
        f"{answered - began:.1f} s",
        f"{cpu.user + cpu.system:.1f} s",
        f"{resident / 1e6:.0f} MB",
        f"{time.perf_counter() - answered:.1f} s",
    ]


def starts() -> Iterator[list[str]]:
    java, class_path = find_java(), jars.class_path()
    with tempfile.TemporaryDirectory() as folder:
        server = PrivateServer(Path(folder, "server"))
        listing, archive = Path(folder, "classes.txt"), Path(folder, "classes.jsa")
        yield ["New workspace", *cycle(server, f"-XX:DumpLoadedClassList={listing}")]
        yield ["Restart", *cycle(server)]
        class_archive.make_archive(java.executable, class_path, listing, archive)
        with_archive = f"-XX:SharedArchiveFile={archive}"
        yield ["Restart with the class archive", *cycle(server, with_archive)]
        another = PrivateServer(Path(folder, "another"))
        yield ["New workspace with the class archive", *cycle(another, with_archive)]


def operators(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from operators(child)


def query_costs(store: Store, term: str, other: str) -> Iterator[list[object]]:
    given = {"term": term, "a": term, "b": other}
    for query in named_queries().values():
        if query.writes:
            continue
        values = {p.name: given.get(p.name, p.value) for p in query.parameters}
        with store.session(read_only=True) as session:
            plan = session.run(f"PROFILE {query.cypher}", values).consume().profile
            session.run(query.cypher, values).consume()
            began = time.perf_counter()
            rows = len(list(session.run(query.cypher, values)))
            seconds = time.perf_counter() - began
        hits = sum(step.get("dbHits", 0) for step in operators(plan))
        scans = sum("Scan" in step["operatorType"] for step in operators(plan))
        yield [query.name, rows, f"{hits:,}", scans, f"{1000 * seconds:.0f} ms"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, nargs="?")
    parser.add_argument("term", nargs="?", default="inflation")
    parser.add_argument("other", nargs="?", default="deflation")
    given = parser.parse_args()
    if not given.workspace:
        print_markdown(["Start", "To the first answer", "Server CPU", "Resident", "Stop"], starts())
        return
    with Workspace(given.workspace) as workspace:
        costs = query_costs(workspace.store, given.term, given.other)
        print_markdown(["Query", "Rows", "Database hits", "Scans", "Warm"], costs)


if __name__ == "__main__":
    main()
