"""`extract PATH...`: the terms of a field, from its documents."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from graph.store import Row
from loaders.texts.corpus import corpus_files
from termloom.corpus.building import learned_knowledge, scratch, speciality_keys
from termloom.corpus.dictionary import parts_of_speech
from termloom.corpus.extraction.candidates import Forms, count_candidates, describe_forms
from termloom.corpus.extraction.termhood import describe_candidates, termhood
from termloom.corpus.extraction.variants import Uses, find_uses, read_sentences, reordered
from termloom.corpus.languages import language_of
from termloom.corpus.lemmas import lemma_phrase
from termloom.corpus.text import Text, read_corpus
from termloom.corpus.workers import connect
from termloom.model.general import General
from termloom.progress import log, stage
from termloom.workspace import Workspace
from vectors.distributional.ngrams import Tally

_SINGULAR = 5
_SPARE = 2  # candidates looked at for each one given, as some turn out to be variants of others


def extract_terms(
    workspace: Workspace,
    paths: Sequence[str | Path],
    language: str | None = None,
    speciality: str | None = None,
    top: int = 100,
    new_only: bool = False,
    min_words: int = 1,
) -> list[Row]:
    """The best candidates first. `known` says that `speciality`, or else any, has the term."""
    files = corpus_files(paths, log.warning)
    knowledge = learned_knowledge(workspace)
    names = [knowledge.speciality_name(speciality)] if speciality else knowledge.specialities
    terms = speciality_keys(knowledge, names)
    with stage("Extracting terms"):
        return extract(
            files, knowledge.general, terms, language, top, new_only, min_words, scratch(workspace)
        )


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
        "example": group[0].example[1],
        "known": any(lemma_phrase(spelling, language) in known for spelling in spellings),
    }


def find_candidates(text: Text, general: General, language: str | None) -> tuple[Forms, Tally]:
    found = language_of(text, language)
    forms = describe_forms(text, found, parts_of_speech(general, found.code))
    tokens = text.counts.sum()
    min_count = 1 if tokens < 2_000 else 2 if tokens < 500_000 else 3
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
        longs = meanings.get(group[0].spellings.most_common(1)[0][0], ())
        owner = min(longs) if len(longs) == 1 else place
        _, members = entries.setdefault(owner, (score, list(groups[owner])))
        members += group if owner != place else []
    return list(entries.values())


def _variants(group: list[Uses]) -> list[str]:
    """The best member's spellings first, commonest first. A capital alone makes no variant."""
    variants: dict[str, str] = {}
    for member in group:
        totals: Counter[str] = Counter()
        for spelling, count in member.spellings.items():
            # A term is named in the singular, unless the text seldom has it so ("savings").
            totals[spelling.lower()] += count * (1 if spelling[-1] in "sx" else _SINGULAR)
        ranked = sorted(
            member.spellings.items(),
            key=lambda use: (-totals[use[0].lower()], -use[1], use[0].swapcase()),
        )
        for spelling, _ in ranked:
            variants.setdefault(spelling.lower(), spelling)
    for acronym in sorted(set().union(*(member.acronyms for member in group))):
        variants.setdefault(acronym.lower(), acronym)
    return list(variants.values())
