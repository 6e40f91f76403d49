"""Scoring tables of word pairs, and measuring the scores against gold sets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from loaders.files.source import Location
from loaders.pairs.gold import GoldSet, read_gold, read_pairs
from loaders.records import UNDETERMINED, base_language
from termloom.errors import RequestError
from termloom.model.general import General
from termloom.model.pairs import score_pairs
from termloom.model.pairs.evaluation import evaluate
from termloom.model.pairs.texts import read_texts
from termloom.progress import log
from termloom.workspace import Workspace


def score_table(
    workspace: Workspace, location: Location, language: str | None, context: str | None
) -> list[dict[str, Any]]:
    """A row for each pair, in the table's order. The scores of an unknown pair are None."""
    pairs = read_pairs(location)
    general, language = _lexicon(workspace, language)
    if context and not read_texts(general, [context], language).known[0]:
        raise RequestError(f"No word of the context “{context}” is known in “{language}”.")
    scores = np.array(score_pairs(general, pairs.a, pairs.b, language, context, pairs.pos))
    unknown = np.isnan(scores)
    if count := np.count_nonzero(unknown[0]):
        log.info(
            f"{count:,} of {len(pairs.a):,} pairs have a word that is unknown in “{language}”."
        )
    columns = np.where(unknown, None, scores.round(6)).tolist()  # type: ignore[call-overload]
    return [
        {"a": a, "b": b, "synonymy": synonymy, "antonymy": antonymy}
        for a, b, synonymy, antonymy in zip(pairs.a, pairs.b, *columns, strict=True)
    ]


def evaluate_files(
    workspace: Workspace, locations: Sequence[Location], language: str | None, by_evidence: bool
) -> list[dict[str, Any]]:
    """A row for each gold set. By default each is read in the language that knows most of it."""
    sets = [read_gold(location) for location in locations]
    general, default = _lexicon(workspace, language)
    return [
        evaluate(general, gold, default if language else _language_of(general, gold), by_evidence)
        for gold in sets
    ]


def _lexicon(workspace: Workspace, language: str | None) -> tuple[General, str]:
    knowledge = workspace.knowledge()
    general = knowledge.general
    chosen = base_language(language) if language else knowledge.general_source.language
    if chosen not in general.languages and UNDETERMINED not in general.languages:
        raise RequestError(
            f"The general lexicon has no words in “{chosen}”, only in "
            f"{', '.join(general.languages)}; add some with `termloom load lexicon`."
        )
    return general, chosen


def _language_of(general: General, gold: GoldSet) -> str:
    words = [*gold.pairs.a, *gold.pairs.b]
    return max(general.languages, key=lambda tag: np.sum(general.term_rows(words, tag) >= 0))
