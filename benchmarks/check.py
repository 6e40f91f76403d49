"""`termloom check` against Skosify: what each finds, and how long the whole process takes.

python -m benchmarks.check DATA_FOLDER [--runs N] [--thesaurus NAME]

Skosify runs with its defaults, and once more without writing its output, which `check` has no
need to do. Times are CPU seconds, the best of the runs.
"""

import argparse
import json
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.measuring import TERMLOOM, print_markdown, timed
from loaders.files.source import file_name, read_bytes

THESAURI = {
    "STW": "stw-skos.ttl",
    "UNESCO": "unesco-thesaurus.ttl.gz",
    "AGROVOC-en": "agrovoc-en.rdf.gz",
    "AGROVOC-fr": "agrovoc-fr.rdf.gz",
}
# Skosify's messages, with the codes that say the same.
EQUIVALENTS = {
    r"Hierarchy cycle": ("cycle",),
    r"Concepts (\S+) and (\S+) connected by both": ("related-clash",),
    r"relationship (\S+) skos:broader (\S+) found": ("redundant-broader", "redundant-category"),
    r"Resource (\S+) has more than one prefLabel": ("several-preferred-labels",),
    r"Resource (\S+) has '.* as both": ("label-overlap",),
    r"Stripping whitespace from label of (\S+):": ("stray-spaces",),
    r"Marking loose concept (\S+) as top": ("unmarked-top",),
    r"Removing concept relation": ("group-in-hierarchy",),
    r"Concept scheme has no label": ("unlabelled-scheme", "no-scheme"),
}
SKOSIFY = Path(sys.executable).with_name("skosify")
SKOSIFY_WITHOUT_OUTPUT = (
    "import logging, sys, skosify; logging.basicConfig(level=logging.INFO); "
    "skosify.skosify(sys.argv[1], namespace=sys.argv[2])"
)
NAMESPACE = "http://example.org/"  # Skosify needs one to make a scheme for a file that has none


def compare(name: str, log: str, findings: list[dict]) -> list[list[str]]:
    """A row for each kind of fault that Skosify logs, and one for all that it does not."""
    ours = defaultdict(set)
    for finding in findings:
        ours[finding["code"]].add(frozenset(finding["concepts"]))
    rows = []
    for pattern, codes in EQUIVALENTS.items():
        theirs = {frozenset(match.groups()) for match in re.finditer(pattern, log)}
        found = set().union(*(ours.pop(code, set()) for code in codes))
        if re.compile(pattern).groups == 1:
            found = {frozenset([uri]) for concepts in found for uri in concepts}
        elif not re.compile(pattern).groups:  # the message names no concept
            found = {frozenset()} if found else set()
        if theirs or found:
            counts = len(theirs), len(found), len(theirs & found)
            rows.append([name, codes[0], *(f"{count:,}" for count in counts)])
    others = sum(map(len, ours.values()))
    return [*rows, [name, f"{len(ours)} other codes", "", f"{others:,}", ""]]


def measure(name: str, packed: Path, runs: int) -> tuple[list[str], list[list[str]]]:
    """A row of times, and the rows of agreement."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, file_name(packed))
        file.write_bytes(read_bytes(packed))
        ours = timed([*TERMLOOM, "check", file, "--json"], max(3, runs))
        whole = timed([SKOSIFY, file, "-s", NAMESPACE, "-o", Path(folder, "out.ttl")], runs)
        bare = timed([sys.executable, "-c", SKOSIFY_WITHOUT_OUTPUT, file, NAMESPACE], runs)
    times = [name, f"{ours.cpu_seconds:.2f} s"]
    for peer in (whole, bare):
        times += [f"{peer.cpu_seconds:.1f} s", f"{peer.cpu_seconds / ours.cpu_seconds:.1f}"]
    return times, compare(name, whole.log, json.loads(ours.output)["findings"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--thesaurus", action="append", choices=THESAURI)
    options = parser.parse_args()
    timed([SKOSIFY, "--help"])  # compiles its bytecode
    results = [
        measure(name, options.data / "thesauri" / THESAURI[name], options.runs)
        for name in options.thesaurus or THESAURI
    ]
    header = ["Thesaurus", "termloom", "Skosify", "Ratio", "Skosify, no output", "Ratio"]
    print_markdown(header, (times for times, _ in results))
    header = ["Thesaurus", "Fault", "Skosify", "termloom", "Both"]
    print_markdown(header, (row for _, rows in results for row in rows))


if __name__ == "__main__":
    main()
