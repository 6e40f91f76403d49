"""The number of links, and the share of right ones in samples of those that no source states.

A sample is the hundred links whose keys hash lowest, so it changes little when the links do. The
verdicts are model-labelled; a sampled link that has none is printed, and counts as wrong.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable

from benchmarks.links.cases import Bench, read_case, read_labels
from benchmarks.measuring import print_markdown
from loaders.records import Link
from termloom.model.emergence import emerge

SAMPLED = ("stw", "eurovoc", "physh", "agrovoc", "icelandic")
COUNTED = ("example", "unesco", "fibo")
RELATIONS = ("synonym", "antonym")
SIZE = 100


def sample(links: Iterable[Link], relation: str) -> list[Link]:
    def lot(link: Link) -> bytes:
        return hashlib.sha256(f"{link.language} {link.a} {link.b}".encode()).digest()

    unstated = (link for link in links if link.relation == relation and not link.stated)
    return sorted(unstated, key=lot)[:SIZE]


def run(bench: Bench) -> None:
    verdicts = {
        (row["case"], row["relation"], row["language"], row["a"], row["b"]): row["verdict"]
        for row in read_labels("link-samples.tsv")
    }
    rows, unlabelled = [], []
    for name in SAMPLED + COUNTED:
        case = read_case(bench.data, name)
        links = emerge(bench.general, bench.learn(case), case.thesaurus, case.glossaries)
        counts = Counter((link.relation, link.stated) for link in links)
        for relation in RELATIONS:
            drawn = sample(links, relation) if name in SAMPLED else []
            keys = [(name, relation, link.language, link.a, link.b) for link in drawn]
            unlabelled += [key for key in keys if key not in verdicts]
            right = sum(verdicts.get(key) == "right" for key in keys)
            result = f"{right} of {len(keys)}" if keys else ""
            rows.append((name, relation, counts[relation, True], counts[relation, False], result))
    print_markdown(("Thesaurus", "Relation", "Stated", "Unstated", "Right"), rows)
    if unlabelled:
        print("\nSampled, but not yet in benchmarks/labels/link-samples.tsv:\n")
        print("\n".join("\t".join(key) for key in unlabelled))
