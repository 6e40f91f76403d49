"""A fifth of the alternative labels, taken out and loaded as bare terms: do links find them again?

Most alternative labels are narrower terms, which should get no synonym link. Where they are
model-labelled, recall is also given among the true equivalents.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.hiding import REPORTED_FOLD
from benchmarks.links.cases import BARE, Bench, Case, read_case, read_labels
from benchmarks.measuring import print_markdown
from loaders.labels import search_forms
from loaders.records import Link, term_key
from termloom.corpus.join import corpus_neighbours
from termloom.model.emergence import emerge
from termloom.workspace import Workspace

CASES = ("stw", "eurovoc", "physh")


def run(bench: Bench) -> None:
    header = "Thesaurus", "Hidden", "Linked to their concept", "Of equivalents", "Only to another"
    print_markdown(header, _rows(bench))


def _rows(bench: Bench) -> Iterator[list[object]]:
    for name in CASES:
        case = read_case(bench.data, f"{name}:{REPORTED_FOLD}")
        speciality = bench.learn(case)
        model = bench.general, speciality, case.thesaurus, case.glossaries
        yield [name, *recall(name, case, emerge(*model))]
        if bench.corpus and name == "stw":
            neighbours = corpus_neighbours(Workspace(Path(bench.corpus)).store, speciality.terms)
            yield ["stw with a corpus", *recall(name, case, emerge(*model, neighbours))]


def recall(name: str, case: Case, links: list[Link]) -> list[object]:
    reached = defaultdict(set)
    for link in links:
        ends = (link.a, link.sense_a), (link.b, link.sense_b)
        for (key, own), (_, other) in (ends, ends[::-1]) if link.relation == "synonym" else ():
            if own.source == BARE and other.source == case.thesaurus.name:
                reached[key].add(other.id)
    homes = {_key(term.text): term.answers for term in case.hidden}
    found = {key for key, home in homes.items() if reached[key] & home}
    astray = [key for key in homes if reached[key] and key not in found]
    labelled = [row for row in read_labels("hidden-labels.tsv") if row["case"] == name]
    equivalents = {row["label"] for row in labelled if row["verdict"] == "equivalent"}
    among = _share(len(found & equivalents), len(equivalents)) if equivalents else ""
    return [len(homes), _share(len(found), len(homes)), among, len(astray)]


def _key(text: str) -> str:
    return term_key(search_forms(text)[0].text)


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})"
