"""The processor time that finding links takes, as a thesaurus grows."""

import time
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.links.cases import Bench, Case, read_case
from benchmarks.measuring import print_markdown
from loaders.records import Concept, Label, Thesaurus
from termloom.model.emergence import emerge

# Each copy of STW puts one of these before its labels, so that its terms are new ones.
_MODIFIERS = (
    "",
    "early",
    "modern",
    "coastal",
    "Asian",
    "seasonal",
    "digital",
    "mutual",
    "alpine",
    "naval",
)
_SIBLINGS = 20_000


def run(bench: Bench) -> None:
    print_markdown(("Thesaurus", "Concepts", "Terms", "Links", "CPU seconds"), _rows(bench))


def _rows(bench: Bench) -> Iterator[tuple[object, ...]]:
    stw = read_case(bench.data, "stw")
    cases = {
        "STW and its glossary": stw,
        "STW ten times": Case(_copies(stw.thesaurus), [], []),
        "One parent, one head noun": Case(_siblings(bench), [], []),
    }
    for name, case in cases.items():
        speciality = bench.learn(case)
        start = time.process_time()
        links = emerge(bench.general, speciality, case.thesaurus, case.glossaries)
        seconds = time.process_time() - start
        sizes = len(case.thesaurus.concepts), len(speciality.terms), len(links)
        yield name, *(f"{size:,}" for size in sizes), f"{seconds:.1f}"


def _copies(thesaurus: Thesaurus) -> Thesaurus:
    concepts = [
        replace(
            concept,
            uri=concept.uri + word,
            labels=[
                label._replace(text=f"{word} {label.text}".strip()) for label in concept.labels
            ],
            broader=[uri + word for uri in concept.broader],
            related=[uri + word for uri in concept.related],
        )
        for word in _MODIFIERS
        for concept in thesaurus.concepts
    ]
    return Thesaurus("copies", concepts=concepts)


def _siblings(bench: Bench) -> Thesaurus:
    words = [key for key in bench.general.index("en") if key.isalpha() and key.islower()]
    chosen = words[:: len(words) // _SIBLINGS][:_SIBLINGS]
    children = [
        Concept(f"urn:{word}", [Label(f"{word} policy", "en")], broader=["urn:"]) for word in chosen
    ]
    return Thesaurus("siblings", concepts=[Concept("urn:", [Label("policy", "en")]), *children])
