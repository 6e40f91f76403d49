"""The synonyms and the antonyms of one word or phrase."""

import numpy as np

from loaders.records import Link, base_language, term_key
from termloom.model.general import General
from termloom.model.pairs.links import Relation, as_links
from termloom.model.pairs.readings import Readings
from termloom.model.pairs.scoring import TextPairs, weigh_texts
from termloom.model.pairs.texts import read_texts
from vectors.conceptual.operators import dot, normalise
from vectors.conceptual.rows import highest

LEAST_SCORES = {"synonym": 0.55, "antonym": 0.62}
_STATED_BY = {"synonym": "same sense", "antonym": "antonym senses"}
_CANDIDATES = 150


def related_words(
    general: General,
    relation: Relation,
    text: str,
    language: str,
    context: str | None = None,
    top: int = 10,
    kind: str | None = None,
) -> list[Link] | None:
    """A text's synonyms or antonyms, best first; None if none of its words is known.

    In each link, the answer is the end that is not `term_key(text)`. It shares a part of speech
    with the text, and is scored in it. `kind` keeps one kind of antonym.
    """
    language, key = base_language(language), term_key(text)
    reading = read_texts(general, [key], language, context)
    if not reading.known[0]:
        return None
    others = _possible_answers(general, relation, key, reading, language)
    if not others:
        return []

    # "Wage" is like "pay" as a noun and like "fight" as a verb, but not like "to pay".
    keys = [key] * len(others)
    pos = weigh_texts(general, keys, others, language, context).linking_pos()
    pairs = TextPairs(general, keys, others, language, context, pos.tolist())
    evidence, (synonymy, antonymy) = pairs.evidence, np.nan_to_num(pairs.scores())
    scores = synonymy if relation == "synonym" else antonymy
    stated = (evidence[_STATED_BY[relation]] > 0) & (evidence["whole words"] > 0)
    wanted = (scores >= LEAST_SCORES[relation]) | stated[: len(others)]
    wanted &= evidence["same part of speech"][: len(others)] > 0
    scores *= _usualness(general, reading, pos)
    order = np.argsort(-scores, kind="stable")
    # A link's kind is known only once it is made.
    order = order[wanted[order]][: None if kind else top]
    ends = [(key, others[pair]) for pair in order]
    links = as_links(evidence.only(order), relation, scores[order], ends, language, context)
    return [link for link in links if kind in (None, "global", link.kind)][:top]


def _usualness(general: General, reading: Readings, pos: np.ndarray) -> np.ndarray:
    """A factor that puts answers in a word's rare parts of speech after those in its usual one."""
    own = general.sense_pos[reading.senses.indices]
    shares = (pos[:, None] == own) @ reading.senses.data
    return np.where(pos == "", 1, shares / max(shares.max(), 1e-9)) ** 0.1


def _possible_answers(
    general: General, relation: Relation, key: str, reading: Readings, language: str
) -> list[str]:
    """The keys to score. A text's own words are no answer, unless it denies one: "not happy"."""
    own = reading.terms.indices
    rows = np.setdiff1d(_candidates(general, relation, reading, language), own)
    answers = [general.term_keys[row] for row in rows]
    if relation == "antonym" and own.size > 1:
        answers += _with_a_part_opposed(general, key, reading)
    elif relation == "antonym" and reading.negated[0]:
        answers.append(general.term_keys[own[0]])
    return [answer for answer in dict.fromkeys(answers) if answer not in (key, key + "s")]


def _candidates(
    general: General, relation: Relation, reading: Readings, language: str
) -> np.ndarray:
    """Terms worth scoring: those near the reading, or near its opposites."""
    senses, wordings, vectors = reading.senses, reading.wordings, reading.vectors
    listed: list[int] = []
    if (relation == "antonym") != reading.negated[0]:
        opposed = reading.opposites("stated") + 0.5 * reading.opposites("emergent")
        senses = senses @ general.relation("antonym")
        wordings = normalise(opposed @ general.term_wordings)
        vectors = normalise(opposed @ general.term_vectors)
        own = set(reading.terms.indices.tolist())
        pairs = (entry.ends for entry in general.opposed_terms)
        listed = [end for ends in pairs if not own.isdisjoint(ends) for end in ends]
        listed += [*opposed.indices, *(reading.terms @ general.contrasts["negation"]).indices]
    nearness = dot(general.term_wordings, wordings) + dot(general.term_vectors, vectors) / 2
    # Of words equally near, the familiar ones make the better answers.
    nearness *= 1 + 0.1 * np.log1p(general.term_frequency)
    span = general.span(language)
    nearest = span.start + highest(nearness[span], _CANDIDATES)
    rows = np.r_[nearest, (senses @ general.sense_words).indices, listed].astype(int)
    return rows[(rows >= span.start) & (rows < span.stop)]


def _with_a_part_opposed(general: General, phrase: str, reading: Readings) -> list[str]:
    """The phrase with one word opposed: "rural population" for "urban population"."""
    phrases = []
    for term in reading.terms.indices:
        part = f" {general.term_keys[term]} "
        if part in f" {phrase} ":
            phrases += [
                f" {phrase} ".replace(part, f" {general.term_keys[opposite]} ", 1).strip()
                for opposite in general.contrasts["stated"][[term]].indices
            ]
    return phrases
