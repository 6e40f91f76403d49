"""The terms of a field, from its documents: the best candidates, each with its variants."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from graph.store import Row
from termloom.corpus.dictionary import parts_of_speech
from termloom.corpus.extraction.candidates import Forms, count_candidates, describe_forms
from termloom.corpus.extraction.termhood import describe_candidates, termhood
from termloom.corpus.extraction.variants import Uses, find_uses, read_sentences, reordered
from termloom.corpus.text.languages import language_of
from termloom.corpus.text.lemmas import lemma_phrase
from termloom.corpus.text.reading import Text, read_corpus
from termloom.corpus.workers import connect
from termloom.model.general import General
from vectors.distributional.word_runs import Tally

_SINGULAR = 5  # how many uses of a plural one of the singular is worth, in naming a term
_MORE_USES_FROM = (2_000, 500_000)  # tokens; from each on, a candidate needs one more use
_SPARE = 2  # candidates looked at for each one given, as some turn out to be variants of others


def extract(
    files: Sequence[Path],
    general: General,
    terms: Mapping[str, Collection[str]],
    language: str | None,
    top: int,
    new_only: bool = False,
    min_words: int = 1,
    folder: Path | None = None,
) -> list[Row]:
    """`terms` holds the known keys by language. The text is spilled into `folder`."""
    with connect() as workers, read_corpus(files, workers, folder) as text:
        forms, tally = find_candidates(text, general, language)
        if not len(tally.digests):
            return []
        scores = termhood(*describe_candidates(text, forms, tally, general))
        code = forms.language.code
        known = {lemma_phrase(key, code) for key in terms.get(code, ())}
        wanted = _SPARE * top + (len(known) if new_only else 0)
        groups = _grouped(forms, tally, scores, min_words)[:wanted]
        uses = find_uses(text, forms, tally.digests[[row for group in groups for row in group]])
        found = [[uses[int(tally.digests[row])] for row in group] for group in groups]
        entries = _join_acronyms([scores[group[0]] for group in groups], found)
        rows = (_row(score, group, known, code) for score, group in entries)
        best = list(islice((row for row in rows if not (new_only and row["known"])), top))
        examples = read_sentences(files, text, {row["example"] for row in best})
    return [row | {"example": examples[row["example"]]} for row in best]


def _row(score: float, group: list[Uses], known: set[str], language: str) -> Row:
    term, *variants = spellings = _variants(group)
    return {
        "term": term,
        "score": round(float(score), 4),
        "frequency": sum(member.spellings.total() for member in group),
        "variants": variants,
        "example": group[0].example.sentence,
        "known": any(lemma_phrase(spelling, language) in known for spelling in spellings),
    }


def find_candidates(text: Text, general: General, language: str | None) -> tuple[Forms, Tally]:
    found = language_of(text, language)
    forms = describe_forms(text, found, parts_of_speech(general, found.code))
    tokens = text.counts.sum()
    min_count = 1 + bisect(_MORE_USES_FROM, tokens)
    return forms, count_candidates(text, forms, min_count)


def _grouped(forms: Forms, tally: Tally, scores: np.ndarray, min_words: int) -> list[list[int]]:
    """The candidates' rows, best first, grouped if they differ only in order or spacing."""
    groups: dict[str, list[int]] = {}
    order = np.lexsort((tally.digests, -scores))
    for row, spelled in zip(order.tolist(), tally.forms[order].tolist(), strict=True):
        words = reordered([forms.bases[form] for form in spelled if form >= 0]).split()
        if len(words) >= min_words:
            groups.setdefault("".join(words), []).append(row)
    return list(groups.values())


def _join_acronyms(scores: list[float], groups: list[list[Uses]]) -> list[tuple[float, list[Uses]]]:
    """An acronym that the text spells out in one way joins its long form, at the better rank."""
    meanings: dict[str, set[int]] = {}
    for place, group in enumerate(groups):
        for acronym in set().union(*(member.acronyms for member in group)):
            meanings.setdefault(acronym, set()).add(place)
    entries: dict[int, tuple[float, list[Uses]]] = {}
    for place, (score, group) in enumerate(zip(scores, groups, strict=True)):
        [(usual, _)] = group[0].spellings.most_common(1)
        longs = meanings.get(usual, ())
        owner = min(longs) if len(longs) == 1 else place
        _, members = entries.setdefault(owner, (score, list(groups[owner])))
        if owner != place:
            members += group
    return list(entries.values())


def _variants(group: list[Uses]) -> list[str]:
    """The best member's spellings first, commonest first. A capital alone makes no variant."""
    variants: dict[str, str] = {}
    for member in group:
        totals: Counter[str] = Counter()
        for spelling, count in member.spellings.items():
            # A term is named in the singular, unless the text seldom has it so ("savings").
            totals[spelling.lower()] += count * (1 if spelling[-1] in "sx" else _SINGULAR)
        uses = member.spellings
        for spelling in sorted(uses, key=lambda s: (-totals[s.lower()], -uses[s], s.swapcase())):
            variants.setdefault(spelling.lower(), spelling)
    for acronym in sorted(set().union(*(member.acronyms for member in group))):
        variants.setdefault(acronym.lower(), acronym)
    return list(variants.values())
