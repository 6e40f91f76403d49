"""Term extraction from en-economics, against STW and the OpenStax glossary."""

from collections import defaultdict

import numpy as np

from benchmarks.corpus.data import Bench, candidate_names, glossary_keys, singular, thesaurus_keys
from benchmarks.measuring import print_markdown
from termloom.corpus.extraction.terms import extract, find_candidates
from termloom.corpus.text.reading import read_corpus
from termloom.corpus.workers import connect

CUTS = (100, 500, 2000)


def run(bench: Bench) -> None:
    files = bench.files("en-economics")
    glossary = set(map(singular, glossary_keys(bench.data)))
    reference = glossary | set(
        map(singular, thesaurus_keys(bench.data / "thesauri" / "stw-skos.ttl"))
    )
    with connect() as workers, read_corpus(files, workers) as text:
        forms, tally = find_candidates(text, bench.general, "en")
    uses = dict(zip(candidate_names(forms, tally), tally.uses.tolist(), strict=True))
    baselines = {"frequency": uses, "C-value": c_values(uses)}

    for title, min_words in (("All terms", 1), ("Multiword terms", 2)):
        rankings = {
            name: sorted(
                (term for term in scores if term.count(" ") + 1 >= min_words),
                key=lambda term: (-scores[term], term),
            )
            for name, scores in baselines.items()
        }
        ours = extract(files, bench.general, {}, "en", CUTS[-1], min_words=min_words)
        rankings["`extract`"] = [singular(row["term"]) for row in ours]
        rows = []
        for name, ranking in rankings.items():
            hits = np.array([term in reference for term in ranking[: CUTS[-1]]])
            in_glossary = len(glossary.intersection(ranking[: CUTS[-1]]))
            rows.append([name, *(float(hits[:cut].mean()) for cut in CUTS), in_glossary])
        print_markdown([title, *(f"P@{cut}" for cut in CUTS), "Glossary terms found"], rows)


def c_values(uses: dict[str, int]) -> dict[str, float]:
    """log₂(words + 1) · (uses − the mean uses of the longer candidates that hold it).

    The added 1 lets single words score.
    """
    holders = defaultdict(list)
    for term, count in uses.items():
        words = term.split()
        spans = ((start, end) for end in range(len(words) + 1) for start in range(end))
        for part in {" ".join(words[start:end]) for start, end in spans} - {term}:
            holders[part].append(count)
    return {
        term: np.log2(term.count(" ") + 2) * (count - np.mean(holders.get(term, 0)))
        for term, count in uses.items()
    }
