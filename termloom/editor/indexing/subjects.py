"""The subjects of documents, and how well they agree with a librarian's."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from termloom.editor.indexing.evidence import subject_evidence
from termloom.editor.indexing.passages import Tokens, split_passages
from termloom.editor.indexing.tables import SubjectTables
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matrices import cosines
from termloom.editor.ranking.ranker import Ranker, shipped_ranker
from termloom.editor.threads import in_threads

# F1 is greatest when the cut is about half of the F1 that can be reached (Lipton et al., 2014).
THRESHOLD = 0.12
_FAINT = 0.04  # a passage's subjects below this would add up to noise in a long document
_PER_PASSAGE = 10  # subjects that count towards a document's, at least
_MOST_WORDINGS = 3


class Subject(NamedTuple):
    concept: int
    score: float
    words: tuple[str, ...]  # as the document has them


def find_subjects(
    tables: SubjectTables,
    texts: Sequence[str],
    top: int,
    threshold: float = THRESHOLD,
    ranker: Ranker | None = None,
) -> list[list[Subject]]:
    """Each text's subjects, best first. No text has any bearing on another's."""
    passages = [list(split_passages(text)) for text in texts]
    flat = [passage for parts in passages for passage in parts]
    alone = [len(parts) == 1 for parts in passages for _ in parts]
    floors = np.where(alone, threshold, min(threshold, _FAINT))
    ranker = ranker or shipped_ranker("index", bool(tables.index.encoder))

    def in_block(block: slice) -> list[list[Subject]]:
        return _by_passage(tables, ranker, flat[block], floors[block], max(top, _PER_PASSAGE))

    blocks = tables.index.blocks(len(flat), by_name=bool(tables.index.encoder))
    found = chain.from_iterable(in_threads(in_block, blocks))
    return [_combine([next(found) for _ in parts], threshold)[:top] for parts in passages]


def _by_passage(
    tables: SubjectTables, ranker: Ranker, passages: list[str], floors: np.ndarray, top: int
) -> list[list[Subject]]:
    evidence, wording = subject_evidence(tables, passages)
    scores = ranker.probabilities(evidence).round(4)
    order = np.argsort(-scores, axis=1, kind="stable")[:, :top]
    kept = np.take_along_axis(scores, order, 1) > floors[:, None]
    rows, _ = np.nonzero(kept)
    cells = rows, order[kept]
    subjects: list[list[Subject]] = [[] for _ in passages]
    for row, concept, score, places in zip(
        rows.tolist(),
        evidence.concepts[cells].tolist(),
        scores[cells].tolist(),
        wording.places[cells].tolist(),
        strict=True,
    ):
        if max(places) < 0:
            places = _nearest_words(tables.index, wording.tokens, row, concept)
        subjects[row].append(Subject(concept, score, wording.tokens.quote(row, places)))
    return subjects


def _nearest_words(index: LabelIndex, tokens: Tokens, passage: int, concept: int) -> list[int]:
    """For a subject that is not named, the passage's two words that are nearest it in meaning."""
    own = tokens.starts[passage] + np.arange(tokens.counts[passage])
    stems = np.array(
        [index.stems.numbers.get(tokens.stems[form], -1) for form in tokens.forms[own]]
    )
    view = index.views.common_meaning
    label = index.tables.names[view][[index.catalogue.preferred[concept]]]
    nearness = cosines(index.tables.words[view][stems], label)[:, 0] * (stems >= 0)
    return own[np.argsort(-nearness, kind="stable")[:2]].tolist()


def _combine(passages: list[list[Subject]], threshold: float) -> list[Subject]:
    """A document's subjects from those of its n passages: p = 1 - Π(1 - pᵢ)^(wᵢ/√n).

    Passages are far from independent, hence the root. The first, often a title, has w = 2.
    """
    if len(passages) == 1:
        return passages[0]
    doubt: defaultdict[int, float] = defaultdict(lambda: 1.0)
    wordings: defaultdict[int, dict[str, str]] = defaultdict(dict)
    weighted = [(s, 1 + (n == 0)) for n, subjects in enumerate(passages) for s in subjects]
    for subject, weight in sorted(weighted, key=lambda pair: -pair[0].score):
        doubt[subject.concept] *= (1 - subject.score) ** (weight / len(passages) ** 0.5)
        for words in subject.words:
            wordings[subject.concept].setdefault(words.lower(), words)
    combined = [
        Subject(concept, round(1 - left, 4), tuple(wordings[concept].values())[:_MOST_WORDINGS])
        for concept, left in sorted(doubt.items(), key=lambda item: (item[1], item[0]))
    ]
    return [subject for subject in combined if subject.score > threshold]


def agreement(
    suggested: Sequence[Sequence[str]], assigned: Sequence[Collection[str]], depth: int = 5
) -> dict[str, float]:
    """Precision, recall and F1 of each document's first subjects, averaged over the documents.

    These are Annif's definitions: precision is over the subjects given, which may be too few.

    >>> agreement([["a", "b"], []], [{"a"}, {"c"}])
    {'precision@5': 0.25, 'recall@5': 0.5, 'f1@5': 0.3333}
    """
    rows = []
    for ours, theirs in zip(suggested, assigned, strict=True):
        given, hits = len(ours[:depth]), sum(uri in theirs for uri in ours[:depth])
        rows.append((hits / max(given, 1), hits / len(theirs), 2 * hits / (given + len(theirs))))
    means = np.mean(rows, axis=0).round(4).tolist()
    return {f"{n}@{depth}": x for n, x in zip(("precision", "recall", "f1"), means, strict=True)}
