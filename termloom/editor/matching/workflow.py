"""`match` in a workspace."""

from graph.store import Row
from loaders.lexicon.glossary import read_entries
from termloom.editor.matching.answers import LIKELY, match_terms
from termloom.editor.opening import ALTERNATIVES, WORTH_REVIEWING, Editor


def match_file(editor: Editor, file: str, top: int, queue: bool) -> list[Row]:
    """For each term: its candidates, and as `match` the likely one's URI or None."""
    terms = [entry.words[0].text for entry in read_entries(file, editor.index.language)]
    found = match_terms(editor.index, terms, max(top, 1 + ALTERNATIVES), editor.rejections("label"))
    answers, suggestions = [], []
    for term, candidates in zip(terms, found, strict=True):
        best = candidates[0] if candidates else None
        answers.append(
            {
                "input": term,
                "match": best.uri if best and (best.stated or best.score >= LIKELY) else None,
                "candidates": [candidate.without("heading") for candidate in candidates[:top]],
            }
        )
        if best and not best.stated and best.score >= WORTH_REVIEWING:
            suggestions.append(editor.suggestion("label", term, candidates))
    if queue:
        editor.queue("match", suggestions)
    return answers
