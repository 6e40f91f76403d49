"""The private server's start and stop, and the named queries and the report on a built graph.

python -m benchmarks.server                  # start and stop, in a temporary workspace
python -m benchmarks.server WORKSPACE [TERM OTHER]   # queries and report; one speciality
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from graph.server import PrivateServer, class_archive, jars, process, settings
from graph.server.java import find_java
from graph.store import Store
from queries.library import named_queries
from termloom.report.workflows import write_report
from termloom.workspace import Workspace

FIRST_QUERY = "MATCH (n:Termloom {key: 'x'})-[r]-(m) RETURN m.text ORDER BY r.score LIMIT 3"
TUNING = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmn128m")


def start_and_stop() -> None:
    print("| Start | To the first answer | Server CPU | Resident | Stop |\n|---|---|---|---|---|")
    untuned = [option for option in settings.jvm_options() if option not in TUNING]
    java, class_path = find_java(), jars.class_path()
    with tempfile.TemporaryDirectory() as folder:
        server, listing = PrivateServer(Path(folder)), Path(folder, "classes.txt")

        def measure(name: str, *options: str) -> None:
            with patch.object(process, "archive_options", lambda *_: list(options)):
                began = time.perf_counter()
                store = Store(server.start())
            try:
                store.read(FIRST_QUERY)
                ready = time.perf_counter()
                running = server.process()
                assert running
                cpu, resident = sum(running.cpu_times()[:2]), running.memory_info().rss
            finally:
                store.close()
                server.stop()
            figures = f"{ready - began:.1f} s | {cpu:.1f} s | {resident / 1e6:.0f} MB"
            print(f"| {name} | {figures} | {time.perf_counter() - ready:.1f} s |")

        measure("New workspace", f"-XX:DumpLoadedClassList={listing}")
        with patch.object(settings, "jvm_options", lambda: list(untuned)):
            measure("Restart, Java's default collector and compilers")
        measure("Restart")
        archive = class_archive.archive_of(java, class_path)
        class_archive.make_archive(java.executable, class_path, listing, archive)
        measure("Restart with the class archive", f"-XX:SharedArchiveFile={archive}")


def operators(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from operators(child)


def queries_and_report(folder: str, term: str = "inflation", other: str = "deflation") -> None:
    print("| Query | Rows | Database hits | Scans | Warm |\n|---|---|---|---|---|")
    given = {"term": term, "a": term, "b": other}
    with Workspace(Path(folder)) as workspace:
        for query in named_queries().values():
            if query.writes:
                continue
            values = {p.name: given.get(p.name, p.value) for p in query.parameters}
            with workspace.store.session(read_only=True) as session:
                steps = list(
                    operators(
                        session.run(f"PROFILE {query.cypher}", values).consume().profile or {}
                    )
                )
                session.run(query.cypher, values).consume()
                began = time.perf_counter()
                rows = len(list(session.run(query.cypher, values)))
            seconds = time.perf_counter() - began
            hits = sum(step.get("dbHits", 0) for step in steps)
            scans = sum("Scan" in step["operatorType"] for step in steps)
            print(f"| {query.name} | {rows} | {hits:,} | {scans} | {1000 * seconds:.0f} ms |")

        with tempfile.TemporaryDirectory() as scratch:
            began, cpu = time.perf_counter(), time.process_time()
            size = write_report(workspace, None, Path(scratch, "report.html"))["bytes"]
        print("\n| Report's size | Time | Python CPU |\n|---|---|---|")
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        print(f"| {size / 1e6:.1f} MB | {seconds:.1f} s | {cpu:.1f} s |")


if __name__ == "__main__":
    queries_and_report(*sys.argv[1:]) if sys.argv[1:] else start_and_stop()
