"""`compare`, `distribution` and `extract`: terms across the general and speciality spaces."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graph.links import read_links
from graph.store import Row
from loaders.records import GENERAL_SPACE, term_key
from termloom.errors import RequestError
from termloom.model import comparison, nearness
from termloom.model.general import General
from termloom.model.pairs import score_pairs
from termloom.model.spaces import (
    GeneralSpace,
    JointSpace,
    LiteralSpace,
    Space,
    SpecialitySpace,
    StoredSpace,
)
from termloom.model.vocabulary import Vocabulary, concentration_changes, vocabulary
from termloom.workflows.lookup.questions import unknown_term
from termloom.workspace import Workspace
from termloom.workspace.knowledge import Knowledge
from vectors.conceptual.spaces import extension_share, unfold

_LINK_FIELDS = ("space", "relation", "kind", "context", "score", "reason")


def compare(
    workspace: Workspace,
    a: str,
    b: str,
    space: str | None,
    language: str | None,
    context: str | None,
    literal: bool,
) -> Row:
    """The pair's measures in each space, its scores in the lexicon, and its stored links."""
    with workspace.reading() as knowledge:
        language = knowledge.language(language, space)
        spaces = _compared_spaces(knowledge, space, literal)
        measures = [comparison.compare(one, a, b, language, context) for one in spaces]
        for text in (a, b, context):
            if text is not None and all(text in found["unknown"] for found in measures):
                raise unknown_term(knowledge, text, language)

        scores = np.ravel(score_pairs(knowledge.general, [a], [b], language, context))
        synonymy, antonymy = (None if np.isnan(x) else round(float(x), 4) for x in scores)
        links = _stored_links(knowledge, a, b, language, {one.name for one in spaces})
    return {
        "a": a,
        "b": b,
        "language": language,
        "context": context,
        "synonymy": synonymy,
        "antonymy": antonymy,
        "spaces": measures,
        "links": links,
    }


def distribution(
    workspace: Workspace,
    text: str,
    space: str | None,
    language: str | None,
    fraction: float,
    bins: int,
) -> Row:
    """A term's distribution in each space that can read it."""
    if not 0 < fraction <= 1:
        raise RequestError("--fraction must be above 0 and at most 1.")
    with workspace.reading() as knowledge:
        language = knowledge.language(language, space)
        spaces = _stored_spaces(knowledge, space)
        found = [nearness.distribution(one, text, language, fraction, bins) for one in spaces]
        if not any(found) and not any(one.vectors([text], language).nnz for one in spaces):
            raise unknown_term(knowledge, text, language)
    return {"term": text, "language": language, "spaces": [one for one in found if one]}


class Selection(NamedTuple):
    """Which of the lexicon's terms `extract` gives."""

    top: int
    new: bool  # only those that the speciality lacks
    special: bool  # only special senses of ordinary words
    pos: str | None
    threshold: float
    min_words: int


def extract(
    workspace: Workspace,
    speciality_name: str | None,
    language: str | None,
    selection: Selection,
    literal: bool,
) -> list[Row]:
    """The lexicon's terms that belong most to a speciality, best first.

    With `literal` they are scored by the paper's change in concentration, and each also has the
    paper's second signal, the share of its unfolded vector that lies in the speciality.
    """
    with workspace.reading() as knowledge:
        general, speciality = knowledge.general, knowledge.speciality(speciality_name)
        language = knowledge.language(language, speciality.name)
    if language not in general.languages:
        raise RequestError(
            f'The graph has no lexicon in "{language}"; add one with `termloom load lexicon FILE`, '
            "or extract from documents with `termloom extract PATH`."
        )
    if not speciality.readings.term.size:
        raise RequestError(f'The lexicon knows no word of "{speciality.name}" to start from.')

    found = vocabulary(general, speciality, language)
    changes = concentration_changes(general, speciality, language) if literal else None
    scores = found.scores if changes is None else np.abs(changes)
    wanted = np.flatnonzero(
        _is_selected(general, found, selection) & (scores >= selection.threshold)
    )
    best = wanted[np.argsort(-scores[wanted], kind="stable")[: selection.top]]
    rows: list[Row] = [
        {
            "term": general.term_texts[found.terms[i]],
            "score": round(float(scores[i]), 6),
            "pos": str(general.sense_pos[found.senses[i]]),
            "known": bool(found.known[i]),
            "special": bool(found.special[i]),
            "sense": general.senses[found.senses[i]].id,
            "definition": general.definitions[found.senses[i]],
        }
        for i in best
    ]
    if changes is not None:
        unfolded = unfold(general.term_vectors[found.terms[best]], [speciality.extension])
        shares = extension_share(unfolded, len(general.axes))
        for row, change, share in zip(rows, changes[best].tolist(), shares.tolist(), strict=True):
            row.update(change=round(change, 4), extension_share=round(share, 4))
    return rows


def _is_selected(general: General, found: Vocabulary, selection: Selection) -> np.ndarray:
    wanted = found.senses >= 0
    if selection.new:
        wanted &= ~found.known
    if selection.special:
        wanted &= found.special
    if selection.pos:
        wanted &= general.sense_pos[found.senses] == selection.pos
    if selection.min_words > 1:
        keys = general.term_keys.decoded
        wanted &= [
            keys[term].count(" ") + 1 >= selection.min_words for term in found.terms.tolist()
        ]
    return wanted


def _stored_links(
    knowledge: Knowledge, a: str, b: str, language: str, spaces: set[str]
) -> list[Row]:
    first, last = sorted([term_key(a), term_key(b)])
    return [
        {field: getattr(link, field) for field in _LINK_FIELDS}
        for link in read_links(knowledge.store, None, [first])
        if (link.a, link.b, link.language) == (first, last, language) and link.space in spaces
    ]


def _compared_spaces(knowledge: Knowledge, space: str | None, literal: bool) -> list[Space]:
    """The stored spaces, and the joint one of several specialities unless --space chooses."""
    general_space, *stored = _stored_spaces(knowledge, space)
    others: list[Space] = [*stored]
    if len(stored) > 1:
        others.append(JointSpace(knowledge.general, list(knowledge.specialities.values())))
    if literal:
        others = [LiteralSpace(one.name, one.general, one.specialities) for one in others]
    return [general_space, *others]


def _stored_spaces(knowledge: Knowledge, space: str | None) -> Sequence[StoredSpace]:
    """G, against which the others are measured, then the specialities that --space chooses."""
    general = knowledge.general
    names = [name for name in knowledge.space_names(space) if name != GENERAL_SPACE]
    specialities = [
        SpecialitySpace(general, knowledge.specialities[name]) for name in sorted(names)
    ]
    return [GeneralSpace(general), *specialities]
