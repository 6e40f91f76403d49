"""The rank of an STW descriptor's opposite among all of STW's terms, on 60 model-labelled pairs.

Each pair is asked both ways. No pair of this list is among those that the scores are fitted on.
"""

import numpy as np

from benchmarks.links.cases import Bench, Case, read_case, read_labels
from benchmarks.measuring import print_markdown
from loaders.records import term_key
from termloom.model.emergence import THRESHOLD, Lookup
from termloom.model.text.words import words


def run(bench: Bench) -> None:
    case = Case(read_case(bench.data, "stw").thesaurus, [], [])
    lookup = Lookup(bench.meanings(case), "en")
    uris = {concept.label("en"): concept.uri for concept in case.thesaurus.concepts}
    results = []
    for row in read_labels("stw-opposites.tsv"):
        apart = set(words(row["a"])).isdisjoint(words(row["b"]))
        for asked, wanted in (row["a"], row["b"]), (row["b"], row["a"]):
            links = lookup.related("antonym", asked)
            exact = [term_key(wanted) in (link.a, link.b) for link in links]
            concept = [uris[wanted] in (link.sense_a.id, link.sense_b.id) for link in links]
            sure = any(
                hit and link.score >= THRESHOLD for hit, link in zip(exact, links, strict=True)
            )
            results.append((apart, _reciprocal_rank(exact), _reciprocal_rank(concept), sure))
    table = np.array(results)
    groups = {"All": table, "No word in common": table[table[:, 0] > 0]}
    print_markdown(
        ("Pairs", "Questions", "MRR of the descriptor", "MRR of any of its labels", "Sure enough"),
        [
            (name, len(rows), *(f"{value:.2f}" for value in rows[:, 1:].mean(axis=0)))
            for name, rows in groups.items()
        ],
    )


def _reciprocal_rank(hits: list[bool]) -> float:
    return 1 / (hits.index(True) + 1) if any(hits) else 0.0
