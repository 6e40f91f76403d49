"""Every command and named query as users call them: whole process, with the server running.

python -m benchmarks.speed DATA_FOLDER [--on demo stw agrovoc stw10] [--only lookup export ...]

Each thesaurus gets a new workspace, and is always built. Downloads are kept; with --cold, all that
was computed from them is made again for the first thesaurus. It needs Linux.
"""

import argparse
import shlex
import shutil
import tempfile
from pathlib import Path

from benchmarks.measuring import print_markdown, timed
from benchmarks.speed.bench import Bench
from benchmarks.speed.groups import GROUPS, ON_THE_DEMO
from benchmarks.speed.thesauri import NAMES
from graph.server.downloads import cache_folder


def measure(name: str, options: argparse.Namespace) -> dict[str, object]:
    chosen = options.only or [
        group for group in GROUPS if name == "demo" or group not in ON_THE_DEMO
    ]
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(name, options.data, Path(scratch))
        try:
            for group in (group for group in GROUPS if group in ("build", *chosen)):
                GROUPS[group](bench)
                if options.annif and (name, group) == ("stw", "lookup"):
                    peer = timed(shlex.split(options.annif), 3, "Monetary policy in Peru")
                    bench.note("`annif suggest`", peer)
        finally:
            bench.server.stop()
    return bench.figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--on", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument("--only", nargs="+", choices=GROUPS)
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--annif", help="A command that suggests STW subjects for its input.")
    options = parser.parse_args()
    if options.cold:
        for computed in ("starter", "general"):
            shutil.rmtree(cache_folder() / computed, ignore_errors=True)

    columns = {name: measure(name, options) for name in options.on}
    titles = dict.fromkeys(title for column in columns.values() for title in column)
    rows = ([title, *(column.get(title, "") for column in columns.values())] for title in titles)
    print_markdown(["", *columns], rows)


if __name__ == "__main__":
    main()
