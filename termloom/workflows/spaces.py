"""`compare`, `distribution` and `extract`: terms across the general and speciality spaces."""

from collections.abc import Sequence

import numpy as np

from graph.links import read_links
from graph.store import Row
from loaders.records import GENERAL_SPACE, term_key
from termloom.errors import RequestError
from termloom.model import comparison, nearness
from termloom.model.pairs import score_pairs
from termloom.model.spaces import (
    GeneralSpace,
    JointSpace,
    LiteralSpace,
    Space,
    SpecialitySpace,
    StoredSpace,
)
from termloom.model.vocabulary import concentration_changes, vocabulary
from termloom.workflows.lookup import unknown_term
from termloom.workspace import Workspace
from termloom.workspace.knowledge import ALL_SPACES, Knowledge


def compare(
    workspace: Workspace,
    a: str,
    b: str,
    space: str | None,
    language: str | None,
    context: str | None,
    literal: bool = False,
) -> Row:
    """The pair's measures in each space, its scores in the lexicon, and its stored links."""
    with workspace.reading() as knowledge:
        language = knowledge.language(language, space)
        spaces: list[Space] = [*_stored_spaces(knowledge, space)]
        if len(knowledge.specialities) > 1 and (space or ALL_SPACES).lower() == ALL_SPACES:
            spaces.append(JointSpace(knowledge.general, list(knowledge.specialities.values())))
        if literal:
            spaces[1:] = [LiteralSpace(s.name, s.general, s.specialities) for s in spaces[1:]]
        measures = [comparison.compare(one, a, b, language, context) for one in spaces]
        for text in (a, b, context):
            if text is not None and all(text in found["unknown"] for found in measures):
                raise unknown_term(knowledge, text, language)

        scores = score_pairs(knowledge.general, [a], [b], language, context)
        synonymy, antonymy = (None if np.isnan(s[0]) else round(float(s[0]), 4) for s in scores)
        keys, names = sorted({term_key(a), term_key(b)}), {one.name for one in spaces}
        links = [
            {
                name: getattr(link, name)
                for name in ("space", "relation", "kind", "context", "score", "reason")
            }
            for link in read_links(knowledge.store, None, keys[:1])
            if [link.a, link.b] == keys and link.language == language and link.space in names
        ]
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


def extract(
    workspace: Workspace,
    speciality_name: str | None,
    language: str | None,
    top: int,
    *,
    new: bool = False,
    special: bool = False,
    pos: str | None = None,
    threshold: float = 0.0,
    min_words: int = 1,
    literal: bool = False,
) -> list[Row]:
    """The lexicon's terms that belong most to a speciality, best first."""
    with workspace.reading() as knowledge:
        general, speciality = knowledge.general, knowledge.speciality(speciality_name)
        language = knowledge.language(language, speciality.name)
    if language not in general.languages:
        raise RequestError(
            f'The graph has no lexicon in "{language}"; add one with `termloom load lexicon FILE`, '
            "or extract from documents with `termloom extract PATH`."
        )
    if not speciality.readings["term"].size:
        raise RequestError(f'The lexicon knows no word of "{speciality.name}" to start from.')

    found = vocabulary(general, speciality, language)
    changes = concentration_changes(general, speciality, language) if literal else None
    scores = found.scores if changes is None else np.abs(changes)
    wanted = (found.senses >= 0) & (scores >= threshold)
    wanted &= ~(found.known & new) & (found.special | (not special))
    if pos:
        wanted &= general.sense_pos[found.senses] == pos
    if min_words > 1:
        wanted &= [key.count(" ") + 1 >= min_words for key in general.index(language)]
    rows = np.flatnonzero(wanted)
    return [
        {
            "term": general.term_texts[found.terms[i]],
            "score": round(float(scores[i]), 6),
            "pos": str(general.sense_pos[found.senses[i]]),
            "known": bool(found.known[i]),
            "special": bool(found.special[i]),
            "sense": general.senses[found.senses[i]].id,
            "definition": general.definitions[found.senses[i]],
            **({} if changes is None else {"change": round(float(changes[i]), 4)}),
        }
        for i in rows[np.argsort(-scores[rows], kind="stable")[:top]]
    ]


def _stored_spaces(knowledge: Knowledge, space: str | None) -> Sequence[StoredSpace]:
    """G, against which the others are measured, then the specialities that --space chooses."""
    general = knowledge.general
    names = [name for name in knowledge.space_names(space) if name != GENERAL_SPACE]
    specialities = [
        SpecialitySpace(general, knowledge.specialities[name]) for name in sorted(names)
    ]
    return [GeneralSpace(general), *specialities]
