"""Fits the ranker of `index` on titles to which librarians gave STW subjects.

The 100 Quadflor titles have complete lists. The EconBiz titles list only 100 common subjects, so
only those candidates count there, and a feature that is dropped afterwards absorbs the difference.
"""

import numpy as np

from benchmarks.editor.bench import Bench
from benchmarks.fit.editor.examples import examples_of
from benchmarks.fit.editor.network import Examples, Settings, fit
from benchmarks.hiding import Question
from loaders.texts.documents import read_documents
from termloom.editor.indexing.evidence import subject_evidence
from termloom.editor.indexing.tables import SubjectTables
from termloom.editor.ranking.ranker import Ranker

QUADFLOR, ECONBIZ = "quadflor-titles.tsv", "econbiz-titles-top100.tsv.gz"
ECONBIZ_FITTED = 4000  # the rest are left for the benchmarks
_REPEATS = 10  # of the complete lists, to weigh as much as the others
_SETTINGS = Settings(units=16, epochs=2, rate=0.01, listwise=0, noise=0.4, decay=0.05, batch=32)


def titles(bench: Bench, file: str) -> list[Question]:
    documents = read_documents([bench.data / "documents" / file])
    return [Question(document.text, frozenset(document.subjects)) for document in documents]


class SubjectFitter:
    def __init__(self, tables: SubjectTables, bench: Bench) -> None:
        def examples(
            questions: list[Question], judged: frozenset[str] | None = None
        ) -> tuple[list[str], Examples]:
            return examples_of(
                tables.index,
                questions,
                lambda block: subject_evidence(tables, [question.text for question in block])[0],
                judged,
            )

        partial = titles(bench, ECONBIZ)[:ECONBIZ_FITTED]
        listed = frozenset().union(*(question.answers for question in partial))
        self.columns, self.complete = examples(titles(bench, QUADFLOR))
        _, self.partial = examples(partial, judged=listed)

    def fit(self, rows: np.ndarray | slice = slice(None)) -> Ranker:
        """On the EconBiz titles and these rows of the Quadflor ones."""
        parts = [_flagged(self.complete.take(rows), 0)] * _REPEATS + [_flagged(self.partial, 1)]
        ranker = fit(Examples.joined(parts), [*self.columns, "partial list"], _SETTINGS)
        unflagged = {name: ranker.weights[name][:-1] for name in ("first", "low", "high")}
        return Ranker(self.columns, ranker.weights | unflagged)


def _flagged(examples: Examples, flag: int) -> Examples:
    column = np.full((*examples.valid.shape, 1), flag, np.float32)
    return examples._replace(table=np.concatenate([examples.table, column], axis=2))
