"""The examples on which the rankers of `match` and `place` are fitted.

UNESCO and PhySH are never used. STW and FIBO give other items than those that the benchmark
reports on, which are removed first.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.editor.bench import Bench
from benchmarks.fit.editor.network import Examples
from benchmarks.hiding import (
    AGROVOC,
    EUROVOC,
    FIBO,
    PATO,
    REPORTED_FOLD,
    STW,
    TERMBASE,
    VOC4CAT,
    Question,
    hide_labels,
    hide_leaves,
)
from loaders.records import Thesaurus, term_key
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matching.evidence import match_evidence
from termloom.editor.placing.evidence import place_evidence
from termloom.editor.ranking.ranker import Evidence
from termloom.model.general import General

# Each source is a file, a language and the fifth to hide.
SOURCES = {
    "match": [
        *[(STW, "en", 1), (STW, "en", 2), (STW, "de", 1), (EUROVOC, "en", 1), (EUROVOC, "en", 2)],
        *[(EUROVOC, "fr", 1), (AGROVOC, "en", 1), (TERMBASE, "en", 1)],
        *[(file, "en", fold) for file in (PATO, FIBO, VOC4CAT) for fold in (1, 2)],
    ],
    "place": [
        *[(STW, "en", 1), (STW, "en", 2), (STW, "en", 3), (STW, "de", 4), (EUROVOC, "en", 1)],
        *[(EUROVOC, "en", 2), (EUROVOC, "en", 3), (EUROVOC, "fr", 4), (AGROVOC, "en", 1)],
        *[(file, "en", fold) for file in (PATO, FIBO, VOC4CAT) for fold in (1, 2, 3)],
    ],
}
_SMALL_THESAURUS = 100
_MOST_QUESTIONS = 1500
_NEW_CONCEPTS = 0.1  # of the terms to match, the share that name no concept
_STRANGERS = 0.04
_SLIPS = 0.08


def branch(thesaurus: Thesaurus, seed: int) -> Thesaurus:
    """A few of a large thesaurus's trees, to stand for the small thesaurus that many users have."""
    children = defaultdict(list)
    for concept in thesaurus.concepts:
        for parent in concept.broader or [""]:
            children[parent].append(concept.uri)
    tops = sorted(children[""])
    random.Random(seed).shuffle(tops)
    kept: set[str] = set()
    while len(kept) < _SMALL_THESAURUS:
        waiting = [tops.pop()]
        while waiting:
            kept.add(uri := waiting.pop())
            waiting += [child for child in children[uri] if child not in kept]
    return replace(thesaurus, concepts=[c for c in thesaurus.concepts if c.uri in kept])


def match_questions(
    thesaurus: Thesaurus, language: str, fold: int, general: General
) -> tuple[Thesaurus, list[Question]]:
    """Hidden labels, mixed with what else editors are sent: new concepts, typos and stray words."""
    chance = random.Random(fold)
    thesaurus, _ = hide_labels(thesaurus, language, REPORTED_FOLD)
    thesaurus, questions = hide_labels(thesaurus, language, fold)
    questions = chance.sample(questions, min(len(questions), _MOST_QUESTIONS))
    count = len(questions)
    thesaurus, leaves = hide_leaves(thesaurus, language, fold, round(_NEW_CONCEPTS * count))
    concepts = [c for c in thesaurus.concepts if c.labels and not (c.heading or c.deprecated)]
    uris = {concept.uri for concept in concepts}
    questions = [question for question in questions if question.answers & uris]
    questions += [Question(leaf.text, frozenset()) for leaf in leaves]
    for concept in chance.sample(concepts, round(_SLIPS * count)):
        questions.append(Question(_slip(concept.label(language), chance), frozenset([concept.uri])))
    questions += _strangers(general, language, round(_STRANGERS * count), chance)
    return thesaurus, questions


def place_questions(
    thesaurus: Thesaurus, language: str, fold: int, general: General
) -> tuple[Thesaurus, list[Question]]:
    """Hidden leaves, with and without a definition, for thesauri with and without their own."""
    chance = random.Random(fold)
    if thesaurus.name.startswith(("stw", "fibo")):
        thesaurus, _ = hide_leaves(thesaurus, language, REPORTED_FOLD)
    thesaurus, leaves = hide_leaves(thesaurus, language, fold, _MOST_QUESTIONS)
    if fold == 3:
        thesaurus = replace(thesaurus, concepts=[replace(c, notes=[]) for c in thesaurus.concepts])
    questions = []
    for leaf in leaves:
        definition = leaf.definition or _gloss(general, leaf.text, language)
        questions.append(leaf._replace(definition=definition if chance.random() < 0.6 else ""))
    return thesaurus, questions + _strangers(general, language, len(leaves) // 40, chance)


def _gloss(general: General, text: str, language: str) -> str:
    """The dictionary's definition of a term that has only one."""
    row = general.term_row(text, language, inflected=True) if language == "en" else -1
    senses = general.senses_of(row) if row >= 0 else []
    return general.definitions[senses[0]] if len(senses) == 1 else ""


def _slip(text: str, chance: random.Random) -> str:
    """The label with a letter dropped or swapped, another number, or other joints."""
    at = chance.randrange(1, max(2, len(text) - 1))
    number = text.removesuffix("s") if text.endswith("s") else text + "s"
    slips = [number, number, text.replace("-", " "), text.replace(" ", "-"), text.replace(" ", "")]
    if len(text) > 6:
        slips += [text[:at] + text[at + 1 :], text[:at] + text[at + 1] + text[at] + text[at + 2 :]]
    return chance.choice([slip for slip in slips if slip != text])


def _strangers(
    general: General, language: str, count: int, chance: random.Random
) -> list[Question]:
    """Words drawn from the whole dictionary, and strings of letters that are no word."""
    rows = range(*general.languages.get(language, general.languages["en"]))
    texts = [general.term_texts[row] for row in chance.sample(rows, count)]
    for place in range(0, count, 4):
        texts[place] = "".join(chance.sample(texts[place], len(texts[place])))
    return [Question(text, frozenset()) for text in texts]


def tasks(task: str, bench: Bench) -> Iterator[tuple[Thesaurus, str, list[Question]]]:
    """Each thesaurus with its items hidden, its language and the questions."""
    ask = match_questions if task == "match" else place_questions
    sources = [(bench.thesaurus(file), language, fold) for file, language, fold in SOURCES[task]]
    sources += [(branch(bench.thesaurus(EUROVOC), n), "en", 1 + n % 4) for n in range(30)]
    for whole, language, fold in sources:
        thesaurus, questions = ask(whole, language, fold, bench.general)
        if questions:
            yield thesaurus, language, questions


def evidence_for(task: str, index: LabelIndex, questions: Sequence[Question]) -> Evidence:
    keys = [term_key(question.text) for question in questions]
    if task == "match":
        return match_evidence(index, keys)
    return place_evidence(index, keys, [question.definition for question in questions])


def examples_of(
    index: LabelIndex,
    questions: Sequence[Question],
    gather: Callable[[Sequence[Question]], Evidence],
    judged: frozenset[str] | None = None,
) -> tuple[list[str], Examples]:
    uris = np.array(list(index.catalogue.uris), object)
    listed = np.array([judged is None or uri in judged for uri in uris])
    parts = []
    for block in index.blocks(len(questions)):
        evidence = gather(questions[block])
        columns = sorted(evidence.features)
        lists = zip(questions[block], uris[evidence.concepts], strict=True)
        right = np.array([[uri in question.answers for uri in row] for question, row in lists])
        parts.append(
            Examples(evidence.table(columns), evidence.valid, right, listed[evidence.concepts])
        )
    return columns, Examples.joined(parts)
