"""How synonymous and how antonymous two words or phrases are."""

from collections.abc import Sequence

import numpy as np

from loaders.records import OppositionKind, base_language
from termloom.model.general import General
from termloom.model.pairs.differences import differences
from termloom.model.pairs.evidence import FULLY, Evidence
from termloom.model.pairs.network import EVERYTHING, Variant, likeness_left, scorer
from termloom.model.pairs.readings import part_of_speech
from termloom.model.pairs.texts import read_texts
from termloom.model.text.analysis import analyse
from vectors.conceptual.antonymy import ANY_CONTEXT
from vectors.conceptual.operators import CLOSE, angle
from vectors.conceptual.rows import adjacency, row_sizes, symmetric

_PAIRS_AT_ONCE = 200_000
_PART_OF_PHRASE = 0.8
_STATED = 0.96  # the least for a dictionary's antonyms; those of the usual senses get up to 1
_BY_NEGATION = 0.9  # "not hot" is nearly, but not quite, "cold"


def score_pairs(
    general: General,
    a_texts: Sequence[str],
    b_texts: Sequence[str],
    language: str,
    context: str | None = None,
    pos: str | Sequence[str] | None = None,
    level: str | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's synonymy and antonymy from 0 to 1, or NaN if a side is unknown.

    Synonymy is graded: about 0.5 for a word and its hypernym, 0.7 and more for synonyms. Antonymy
    is a probability. `context` and `pos` (one tag, or one for each pair) choose the senses.
    `level` limits the evidence to one of `network.LEVELS`.
    """
    language = base_language(language)
    tags = [pos or ""] * len(a_texts) if pos is None or isinstance(pos, str) else pos
    scores = np.empty((2, len(a_texts)))
    for start in range(0, len(a_texts), _PAIRS_AT_ONCE):
        batch = slice(start, start + _PAIRS_AT_ONCE)
        sides = a_texts[batch], b_texts[batch]
        scores[:, batch] = TextPairs(general, *sides, language, context, tags[batch]).scores(level)
    synonymy, antonymy = scores
    return synonymy, antonymy


class TextPairs:
    """Pairs of texts, which are read and measured once however many levels they are scored at.

    The first pairs of `evidence` are those given. After them come the differences of those that
    are phrases with words in common.
    """

    def __init__(
        self,
        general: General,
        a_texts: Sequence[str],
        b_texts: Sequence[str],
        language: str,
        context: str | None = None,
        pos: Sequence[str] = (),
    ) -> None:
        self._language, self._context, self._count = language, context, len(a_texts)
        self._phrases, a_parts, b_parts = differences(a_texts, b_texts, language)
        sides = [*a_texts, *a_parts], [*b_texts, *b_parts]
        self.evidence = weigh_texts(general, *sides, language, context)
        if any(pos):
            tag_of = {written: part_of_speech(written) for written in set(pos)}
            tags = [tag_of[written] for written in pos] + [""] * len(a_parts)
            self.evidence = self.evidence.in_pos(np.array(tags))

    def scores(self, level: str | None = None) -> np.ndarray:
        """Synonymy and antonymy, as two rows."""
        every = score_evidence(self.evidence, self._language, self._context, level)
        scores, of_parts = np.hsplit(every, [self._count])
        composed = self.evidence["whole words"][self._phrases] == 0
        scores[:, self._phrases] = _combined(scores[:, self._phrases], of_parts, composed)
        return scores


def weigh_texts(
    general: General,
    a_texts: Sequence[str],
    b_texts: Sequence[str],
    language: str,
    context: str | None = None,
) -> Evidence:
    """The evidence on each pair."""
    return Evidence(read_texts(general, [*a_texts, *b_texts], language, context))


def score_evidence(
    evidence: Evidence, language: str, context: str | None = None, level: str | None = None
) -> np.ndarray:
    """Synonymy and antonymy, as two rows. The user's own oppositions overrule the models."""
    general, readings = evidence.general, evidence.readings
    variant = Variant.of(general, language, level)
    scores = np.array(scorer(variant).scores(evidence.table(variant.measures)))
    synonymy, antonymy = scores
    scores[:, evidence["same word"] > FULLY] = [[1], [0]]
    # A sum of words is like each of them, but a phrase does not mean what one of its words does.
    synonymy[evidence.either(row_sizes(readings.terms) > 1, np.not_equal)] *= _PART_OF_PHRASE
    if variant.level == EVERYTHING and not variant.translated:
        stated = evidence["antonym words"] > FULLY
        usualness = np.sqrt(evidence["antonym senses"][stated].clip(max=1))
        antonymy[stated] = _STATED + (1 - _STATED) * usualness
    if level in (None, EVERYTHING):
        scores[:, list(listed_oppositions(evidence, language, context))] = [[0], [1]]
    negated = evidence["one denied"] > 0
    scores[:, negated] = _BY_NEGATION * scores[::-1, negated]
    scores[:, ~evidence.either(readings.known, np.logical_and)] = np.nan
    return scores


def listed_oppositions(
    evidence: Evidence, language: str, context: str | None
) -> dict[int, OppositionKind]:
    """The pairs that the user's lists oppose, outright or in a context near this one, by kind."""
    general, terms = evidence.general, evidence.readings.terms
    contexts = {ANY_CONTEXT}
    if context and general.opposition_contexts.shape[0]:
        angles = angle(general.opposition_contexts, analyse(general, [context], language))
        contexts.update(np.flatnonzero(angles <= CLOSE).tolist())
    entries = [entry for entry in general.opposed_terms if entry.context in contexts]
    kinds: dict[int, OppositionKind] = {}
    for kind in sorted({entry.kind for entry in entries}):
        listed = adjacency([entry.ends for entry in entries if entry.kind == kind], terms.shape[1])
        held = evidence.joined(terms, symmetric(listed)) > FULLY
        kinds |= dict.fromkeys(np.flatnonzero(held).tolist(), kind)
    return kinds


def _combined(whole: np.ndarray, parts: np.ndarray, composed: np.ndarray) -> np.ndarray:
    """Phrases that differ in one place are as opposed, and little more alike, than it is.

    The sum of a phrase's words cannot show that: "income tax" and "sales tax" share most of it.
    Where the lexicon has both phrases, its own word on their likeness stands.
    """
    (alike, opposed), (parts_alike, parts_opposed) = whole, np.nan_to_num(parts)
    antonymy = np.where(composed, parts_opposed, np.maximum(opposed, _BY_NEGATION * parts_opposed))
    by_parts = (0.25 + 0.75 * parts_alike) * (1 - antonymy / 2)
    synonymy = np.where(composed, by_parts, np.minimum(alike, likeness_left(antonymy)))
    return np.where(np.isnan(whole), np.nan, [synonymy, antonymy])
