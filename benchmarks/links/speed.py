"""The processor time of learning a speciality and finding its links: at first, and after a change.

Each run starts with the memo that the one before it left. Memory is the process's peak so far.
"""

import gc
import resource
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.links.cases import THESAURI, Bench, Case, read_case
from benchmarks.measuring import print_markdown
from benchmarks.speed.thesauri import tenfold
from loaders.records import Concept, Label, Sense, Thesaurus, Word
from loaders.thesaurus import read_thesaurus
from termloom.model.emergence import emerge
from termloom.model.memo import Memo
from termloom.model.speciality import learn_speciality

_SIBLINGS = 20_000
_DEFINITION = "a fall in the size of a good while its price stays"


def run(bench: Bench) -> None:
    header = "Thesaurus", "Terms", "First", "A new definition", "A new concept", "Peak MB"
    with tempfile.TemporaryDirectory() as scratch:
        print_markdown(header, _rows(bench, Path(scratch)))


def _rows(bench: Bench, scratch: Path) -> Iterator[list[object]]:
    stw = read_case(bench.data, "stw")
    yield ["STW", *_timed(bench, stw, scratch / "stw")]
    siblings = Case(_siblings(bench), stw.glossaries, [])
    yield ["20,000 siblings with one head noun", *_timed(bench, siblings, scratch / "siblings")]
    copies = read_thesaurus(tenfold(bench.data / "thesauri" / THESAURI["stw"], scratch / "ten.csv"))
    yield ["Ten copies of STW", *_timed(bench, Case(copies, stw.glossaries, []), scratch / "ten")]


def _timed(bench: Bench, case: Case, folder: Path) -> list[object]:
    thesaurus, [glossary], _ = case
    entry = Sense("new", (Word("shrinkflation", "en"),), definition=_DEFINITION, language="en")
    grown = replace(glossary, senses=[*glossary.senses, entry])
    child = Concept(
        "urn:new", [Label("hidden inflation", "en")], broader=[thesaurus.concepts[-1].uri]
    )
    wider = replace(thesaurus, concepts=[*thesaurus.concepts, child])
    figures = []
    for version, (concepts, terms) in enumerate(
        [(thesaurus, glossary), (thesaurus, grown), (wider, grown)]
    ):
        memo = Memo(folder, str(version))
        gc.collect()
        gc.disable()  # as `build` does
        start = time.process_time()
        speciality = learn_speciality(bench.general, concepts, [terms], memo=memo)
        learned = time.process_time()
        emerge(bench.general, speciality, concepts, [terms], memo=memo)
        figures.append(f"{learned - start:.1f} + {time.process_time() - learned:.1f}")
        gc.enable()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return [f"{len(speciality.terms):,}", *figures, f"{peak:,}"]


def _siblings(bench: Bench) -> Thesaurus:
    words = [key for key in bench.general.index("en") if key.isalpha() and key.islower()]
    chosen = words[:: len(words) // _SIBLINGS][:_SIBLINGS]
    children = [
        Concept(f"urn:{word}", [Label(f"{word} policy", "en")], broader=["urn:"]) for word in chosen
    ]
    return Thesaurus("siblings", concepts=[Concept("urn:", [Label("policy", "en")]), *children])
