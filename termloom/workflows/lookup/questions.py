"""What the user means by a text, and the space in which to read it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from graph.terms import find_terms, inferred_vector
from loaders.labels import search_forms
from loaders.records import GENERAL_SPACE, UNDETERMINED, Term, clean_text, term_key
from termloom.errors import RequestError
from termloom.progress import log
from termloom.workspace.knowledge import Knowledge

if TYPE_CHECKING:
    from termloom.model.spaces import Space

_LONGEST_TEXT = 10_000
_NEAR_SPELLINGS = 5


class Question(NamedTuple):
    """A text as the user typed it, and the term that it is, if the graph has one."""

    text: str
    term: Term
    known: bool

    @property
    def language(self) -> str:
        return self.term.language

    @property
    def keys(self) -> set[str]:
        """Links join search forms, so a label such as "Cell (biology)" is also asked as those."""
        return {self.term.key, *(term_key(form.text) for form in search_forms(self.text))}


def ask(knowledge: Knowledge, text: str, language: str | None, space: str | None) -> Question:
    """With no language chosen, a term that the usual language lacks is sought in the others."""
    text, usual = clean_text(text), knowledge.language(language, space)
    if not text or len(text) > _LONGEST_TEXT:
        raise RequestError(f"A term or phrase has from 1 to {_LONGEST_TEXT:,} characters.")
    keys = list(dict.fromkeys((term_key(text), text.lower(), term_key(text.upper()))))
    terms = sorted(find_terms(knowledge.store, keys), key=lambda term: keys.index(term.key))
    for term in terms:
        if term.language in (usual, UNDETERMINED):
            return Question(text, Term(term.key, usual), True)
    if terms and not language and knowledge.general.term_row(text, usual, inflected=True) < 0:
        return Question(text, terms[0], True)
    return Question(text, Term(keys[0], usual), False)


def open_space(knowledge: Knowledge, space: str | None) -> Space:
    """What --space chooses: G, one speciality's GS, or that of them all."""
    from termloom.model.spaces import GeneralSpace, JointSpace, SpecialitySpace

    names = knowledge.space_names(space)
    if names == [GENERAL_SPACE]:
        return GeneralSpace(knowledge.general)
    if len(names) == 1:
        return SpecialitySpace(knowledge.general, knowledge.specialities[names[0]])
    return JointSpace(knowledge.general, list(knowledge.specialities.values()))


def space_for(knowledge: Knowledge, question: Question, space: str | None) -> Space:
    """A word that only a corpus has lies in G alone."""
    from termloom.model.spaces import InferredSpace

    in_general = GENERAL_SPACE in knowledge.space_names(space)
    if in_general and (vector := inferred_vector(knowledge.store, question.term)):
        return InferredSpace(knowledge.general, question.term.key, **vector)
    return open_space(knowledge, space)


def unknown_term(knowledge: Knowledge, text: str, language: str) -> RequestError:
    return RequestError(f'"{text}" is unknown in {language}.{_hint(knowledge, text, language)}')


def _hint(knowledge: Knowledge, text: str, language: str) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    own = [
        term.key
        for speciality in knowledge.specialities.values()
        for term in speciality.terms
        if term.language in (language, UNDETERMINED)
    ]
    keys = [*own, *knowledge.general.index(language)]
    if not keys:
        return " The graph holds no term of that language."
    found = process.extract(
        term_key(text),
        keys,
        scorer=OSA.distance,
        score_cutoff=1 + len(text) // 5,
        limit=2 * _NEAR_SPELLINGS,
    )
    near = list(dict.fromkeys(key for key, _, _ in found))[:_NEAR_SPELLINGS]
    return f" Did you mean: {', '.join(near)}?" if near else ""


def require_readable(knowledge: Knowledge, question: Question, context: str | None) -> None:
    """Refuse a text of which nothing is known, and say so of a word that is only guessed at."""
    language = question.language
    for text in filter(None, (None if question.known else question.text, context)):
        if knowledge.general.term_row(text, language, inflected=True) >= 0:
            continue
        if not open_space(knowledge, None).vectors([text], language).nnz:
            raise unknown_term(knowledge, text, language)
        if text is question.text and " " not in text:
            hint = _hint(knowledge, text, language)
            log.warning('"%s" is in no lexicon, so it is read from its parts.%s', text, hint)
