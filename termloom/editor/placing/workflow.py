"""`place` in a workspace."""

from graph.store import Row
from loaders.lexicon.glossary import read_entries
from loaders.records import term_key
from termloom.editor.matching.answers import known_concepts
from termloom.editor.opening import ALTERNATIVES, WORTH_REVIEWING, Editor
from termloom.editor.placing.answers import place_terms


def place_file(editor: Editor, file: str, top: int, queue: bool) -> list[Row]:
    """For each term: its candidates, and the best broader concept and category among them."""
    entries = read_entries(file, editor.index.language)
    terms = [entry.words[0].text for entry in entries]
    definitions = [entry.definition for entry in entries]
    depth, rejected = max(top, 1 + ALTERNATIVES), editor.rejections("concept")
    found = place_terms(editor.index, terms, definitions, depth, rejected)
    answers, suggestions = [], []
    for term, definition, candidates in zip(terms, definitions, found, strict=True):
        broader = [candidate for candidate in candidates if not candidate.heading]
        categories = [candidate for candidate in candidates if candidate.heading]
        existing = _existing(editor, term)
        answers.append(
            {
                "input": term,
                "broader": broader[0].without("stated") if broader else None,
                "category": categories[0].without("stated") if categories else None,
                "existing": existing,
                "candidates": [candidate.without("stated") for candidate in candidates[:top]],
            }
        )
        if candidates and not existing:
            filed = tuple(c.uri for c in categories[:1] if broader and c.score >= WORTH_REVIEWING)
            details = {"definition": definition, "categories": filed}
            suggestions.append(editor.suggestion("concept", term, broader or categories, **details))
    if queue:
        editor.queue("place", suggestions)
    return answers


def _existing(editor: Editor, term: str) -> Row | None:
    """The concept of which the term is a label already, if there is one."""
    known = known_concepts(editor.index.catalogue, term_key(term))
    return {"uri": known[0].uri, "label": known[0].label} if known and known[0].stated else None
