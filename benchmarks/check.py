"""`termloom check` against Skosify: what each finds, and how long the whole process takes.

python -m benchmarks.check DATA_FOLDER [--runs N] [--thesaurus NAME]

Skosify runs with its defaults, and once more without writing its output, which `check` has no
need to do. Times are CPU seconds, the best of the runs.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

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
SKOSIFY_WITHOUT_OUTPUT = (
    "import logging, sys, skosify; logging.basicConfig(level=logging.INFO); "
    "skosify.skosify(sys.argv[1], namespace=sys.argv[2])"
)
# Both programs run from compiled bytecode, as they do once installed.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
NAMESPACE = "http://example.org/"  # Skosify needs one to make a scheme for a file that has none


def timed(command: list[str], runs: int) -> tuple[float, subprocess.CompletedProcess[str]]:
    seconds = []
    for _ in range(runs):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        result = subprocess.run(
            command, capture_output=True, text=True, check=True, env=ENVIRONMENT
        )
        seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(seconds), result


def compare(name: str, log: str, findings: list[dict]) -> list[str]:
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
            both = len(theirs & found)
            rows.append(f"| {name} | {codes[0]} | {len(theirs):,} | {len(found):,} | {both:,} |")
    others = sum(map(len, ours.values()))
    return [*rows, f"| {name} | {len(ours)} other codes | | {others:,} | |"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--thesaurus", action="append", choices=THESAURI)
    options = parser.parse_args()
    scripts = Path(sys.executable).parent
    timed([str(scripts / "skosify"), "--help"], 1)
    agreement = ["| Thesaurus | Fault | Skosify | termloom | Both |", "|---|---|--:|--:|--:|"]
    print("| Thesaurus | termloom | Skosify | Ratio | Skosify, no output | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in options.thesaurus or THESAURI:
        with tempfile.TemporaryDirectory() as folder:
            packed = options.data / "thesauri" / THESAURI[name]
            file = Path(folder, file_name(packed))
            file.write_bytes(read_bytes(packed))
            check = [str(scripts / "termloom"), "check", str(file), "--json"]
            ours, report = timed(check, max(3, options.runs))
            skosify = [
                str(scripts / "skosify"),
                str(file),
                "-s",
                NAMESPACE,
                "-o",
                f"{folder}/o.ttl",
            ]
            whole, result = timed(skosify, options.runs)
            checks = [sys.executable, "-c", SKOSIFY_WITHOUT_OUTPUT, str(file), NAMESPACE]
            bare, _ = timed(checks, options.runs)
        print(
            f"| {name} | {ours:.2f} s | {whole:.1f} s | {whole / ours:.1f} "
            f"| {bare:.1f} s | {bare / ours:.1f} |",
            flush=True,
        )
        agreement += compare(name, result.stderr, json.loads(report.stdout)["findings"])
    print("", *agreement, sep="\n")


if __name__ == "__main__":
    main()
