"""`match` and `place` beside the encoder alone.

python -m benchmarks.editor.matching DATA_FOLDER
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.editor.bench import Bench, editor_options
from benchmarks.editor.faults import plant_faults
from benchmarks.hiding import (
    FIBO,
    FOLDS,
    PHYSH,
    REPORTED_FOLD,
    STW,
    UNESCO,
    Question,
    hide_labels,
    hide_leaves,
)
from benchmarks.measuring import print_markdown
from loaders.records import Thesaurus, base_language
from termloom.editor.audit import likely_duplicates, misplaced_concepts
from termloom.editor.encoder import MULTILINGUAL_MODEL, Encoder
from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.matching.answers import match_terms
from termloom.editor.matrices import group_max, strongest
from termloom.editor.placing.answers import place_terms
from termloom.editor.ranking.candidates import Candidate

PEER_MODELS = {"en": "Xenova/all-MiniLM-L6-v2"}  # the full-precision graph
DEPTH = 50
SYSTEMS = ("peer", "termloom", "termloom --no-encoder")
# The best of those tried on the reported items themselves, which favours the peer.
VOTERS, TEMPERATURE = 10, 0.15
_BANDS = ((0.15, 0.4), (0.4, 0.6), (0.6, 0.85), (0.85, 0.95), (0.95, 1.01))

Answers = list[list[Candidate]]


def peer_cosines(bench: Bench, catalogue: Catalogue, questions: list[Question]) -> np.ndarray:
    """Each concept's nearest label, as written, for each question."""
    encoder = Encoder(PEER_MODELS.get(catalogue.language, MULTILINGUAL_MODEL), bench.cache)
    coded = catalogue.heading[catalogue.owners]
    labels = np.where(coded, list(catalogue.names), list(catalogue.written)).tolist()
    asked = encoder.remember([question.text for question in questions])
    return group_max(catalogue.named, encoder.remember(labels) @ asked.T)


def as_answers(catalogue: Catalogue, scores: np.ndarray) -> Answers:
    return [
        [Candidate(catalogue.uris[concept], "", scores[concept, column], "") for concept in row]
        for column, row in enumerate(strongest(scores, DEPTH))
    ]


def matches(bench: Bench, whole: Thesaurus, language: str, fold: int) -> Iterator[np.ndarray]:
    thesaurus, questions = hide_labels(whole, language, fold)
    indexes = bench.indexes(thesaurus, language)
    catalogue = indexes[0].catalogue
    cosines = peer_cosines(bench, catalogue, questions) * ~catalogue.heading[:, None]
    yield outcomes(questions, as_answers(catalogue, cosines))
    for index in indexes:
        yield outcomes(questions, match_terms(index, [q.text for q in questions], DEPTH))


def places(bench: Bench, whole: Thesaurus, fold: int, defined: bool) -> Iterator[np.ndarray]:
    """The peer's nearest concepts each vote for themselves and for their parents."""
    thesaurus, questions = hide_leaves(whole, "en", fold)
    indexes = bench.indexes(thesaurus, "en")
    catalogue = indexes[0].catalogue
    cosines = peer_cosines(bench, catalogue, questions)
    voters = strongest(cosines, VOTERS), np.arange(len(questions))[:, None]
    votes = np.zeros_like(cosines)
    votes[voters] = np.exp(cosines[voters] / TEMPERATURE)
    yield outcomes(questions, as_answers(catalogue, votes + catalogue.children @ votes))
    definitions = [question.definition if defined else "" for question in questions]
    for index in indexes:
        yield outcomes(
            questions, place_terms(index, [q.text for q in questions], definitions, DEPTH)
        )


def outcomes(questions: Sequence[Question], answers: Answers) -> np.ndarray:
    """For each question, the reciprocal rank of the first right answer and the best one's score."""
    rows = []
    for question, candidates in zip(questions, answers, strict=True):
        ranks = (n for n, found in enumerate(candidates, 1) if found.uri in question.answers)
        rows.append((1 / next(ranks, np.inf), candidates[0].score if candidates else 0))
    return np.array(rows)


def answerable(outcome: np.ndarray, precision: float = 0.9) -> float:
    """The greatest share of the questions, surest first, whose answers reach the precision."""
    right = outcome[np.argsort(-outcome[:, 1], kind="stable"), 0] == 1
    reached = np.cumsum(right) >= precision * np.arange(1, len(right) + 1)
    return (np.flatnonzero(reached).max(initial=-1) + 1) / len(right)


def pooled(runs: Iterator[Iterator[np.ndarray]]) -> list[np.ndarray]:
    return [np.concatenate(parts) for parts in zip(*map(list, runs), strict=True)]


def report(title: str, results: dict[str, list[np.ndarray]], with_shares: bool) -> None:
    header = [title, "Items", *(f"MRR, {system}" for system in SYSTEMS)]
    header += [f"At 90%, {system}" for system in SYSTEMS if with_shares]
    rows = [
        [name, len(found[0]), *(outcome[:, 0].mean() for outcome in found)]
        + [answerable(outcome) for outcome in found if with_shares]
        for name, found in results.items()
    ]
    print_markdown(header, rows)
    rows = [
        [f"{name}, {system}", *(_share_right(outcome, *band) for band in _BANDS)]
        for name, found in results.items()
        for system, outcome in zip(SYSTEMS[1:], found[1:], strict=True)
    ]
    print_markdown(["Right, of those scored", *(f"{a} to {min(b, 1)}" for a, b in _BANDS)], rows)


def _share_right(outcome: np.ndarray, low: float, high: float) -> str:
    right = outcome[(outcome[:, 1] >= low) & (outcome[:, 1] < high), 0] == 1
    return f"{right.mean():.2f} ({len(right)})" if len(right) else ""


def _only(thesaurus: Thesaurus, language: str) -> Thesaurus:
    concepts = [
        replace(c, labels=[x for x in c.labels if base_language(x.language) == language])
        for c in thesaurus.concepts
    ]
    return replace(thesaurus, concepts=concepts)


def match_table(bench: Bench) -> None:
    stw, unesco, physh = map(bench.thesaurus, (STW, UNESCO, PHYSH))
    one = [REPORTED_FOLD]
    tasks = {
        "STW": (stw, "en", one),
        "UNESCO": (unesco, "en", one),
        "PhySH, each fifth in turn": (physh, "en", range(FOLDS)),
        "STW, German": (stw, "de", one),
        "UNESCO, French": (unesco, "fr", one),
        "STW, English labels only": (_only(stw, "en"), "en", one),
        "UNESCO, English labels only": (_only(unesco, "en"), "en", one),
    }
    results = {
        name: pooled(matches(bench, thesaurus, language, fold) for fold in folds)
        for name, (thesaurus, language, folds) in tasks.items()
    }
    report("match", results, with_shares=True)


def place_table(bench: Bench) -> None:
    """No part of UNESCO or PhySH is fitted on, so every leaf of theirs can be asked."""
    one, every = [REPORTED_FOLD], range(FOLDS)
    tasks = {
        "STW": (STW, one, False),
        "UNESCO, each fifth in turn": (UNESCO, every, False),
        "PhySH, each fifth in turn": (PHYSH, every, False),
        "FIBO": (FIBO, one, False),
        "FIBO, with definitions": (FIBO, one, True),
    }
    results = {
        name: pooled(places(bench, bench.thesaurus(file), fold, defined) for fold in folds)
        for name, (file, folds, defined) in tasks.items()
    }
    report("place", results, with_shares=False)


def audit_table(bench: Bench) -> None:
    """Faults planted in UNESCO. Those that the thesaurus had already count as false alarms."""
    thesaurus, moved, duplicates = plant_faults(bench.thesaurus(UNESCO))
    rows = []
    for system, index in zip(SYSTEMS[1:], bench.indexes(thesaurus, "en"), strict=True):
        for kind, findings, faults, planted in (
            ("misplaced", misplaced_concepts(index), moved, len(moved)),
            ("duplicates", likely_duplicates(index), duplicates, len(duplicates) // 2),
        ):
            first = findings[:20]
            right = [(finding.subject, finding.target) in faults for finding in first]
            faulty = [finding.subject in {uri for uri, _ in faults} for finding in first]
            confidence = float(np.mean([finding.confidence for finding in first]))
            rows.append([f"{kind}, {system}", planted, sum(faulty), sum(right), confidence])
    header = ["audit", "Planted", "Among the first 20", "With the right target", "Mean confidence"]
    print_markdown(header, rows)


def main() -> None:
    tables = {"match": match_table, "place": place_table, "audit": audit_table}
    arguments = editor_options(__doc__, tables).parse_args()
    bench = Bench.of(arguments)
    for name in arguments.only:
        tables[name](bench)


if __name__ == "__main__":
    main()
