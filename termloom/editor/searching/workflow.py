"""`search` in a workspace."""

from functools import partial

import numpy as np

from graph.documents import documents_state, read_indexed_documents
from graph.store import Row
from loaders.texts.documents import Document
from termloom.editor.cache import Content, Embedded, reusing
from termloom.editor.indexing.subjects import find_subjects
from termloom.editor.indexing.workflow import RECORDED_SUBJECTS, subject_tables
from termloom.editor.opening import Editor
from termloom.editor.searching.themes import likeness, relevance, subject_part, text_parts
from termloom.errors import RequestError
from termloom.model.arrays import Strings
from termloom.progress import stage
from termloom.workspace.fingerprints import digest

_EXCERPT = 200  # characters
_LEAST_RELEVANCE = 0.02


def search_documents(editor: Editor, query: str, top: int) -> list[Row]:
    catalogue = editor.index.catalogue
    if not query.strip():
        raise RequestError("Give some words to search for.")
    query.encode()  # raises if the locale could not decode it; the tokenizer would not say why
    state = documents_state(editor.workspace.store, editor.space)
    if not state:
        raise RequestError(f"No document is indexed in {editor.space}: run `termloom index PATH`.")
    documents = editor.cache.fetch("themes", editor.edition + state, partial(_describe, editor))

    [subjects] = find_subjects(subject_tables(editor), [query], RECORDED_SUBJECTS)
    weighted = {catalogue.uris[subject.concept]: subject.score for subject in subjects}
    theme = text_parts(editor.index, [query]) | subject_part(catalogue, [weighted])
    scores = relevance(likeness(documents["themes"], theme))[:, 0].round(4)
    shared = documents["themes"]["speciality"][:, [subject.concept for subject in subjects]]
    return [
        {
            "document": documents["names"][row],
            "score": round(float(scores[row]), 4),
            "because": [
                catalogue.labels[subjects[n].concept] for n in sorted(shared[[row]].indices)
            ],
            "text": documents["excerpts"][row],
        }
        for row in np.argsort(-scores, kind="stable")[:top]
        if scores[row] >= _LEAST_RELEVANCE
    ]


def _describe(editor: Editor, kept: Content) -> Content:
    """The recorded documents' themes. Only the texts that are new are analysed."""
    documents = read_indexed_documents(editor.workspace.store, editor.space)
    texts = [document.text for document in documents]
    digests = list(map(digest, texts))
    subjects = [dict(zip(d.subjects, d.scores, strict=True)) for d in documents]
    with stage(f"Finding the themes of {len(documents):,} documents, once"):
        themes = reusing(
            Embedded(kept["digests"], kept["themes"]) if kept else None,
            digests,
            lambda places: text_parts(editor.index, [texts[n] for n in places], remember=True),
        )
    return {
        "themes": themes | subject_part(editor.index.catalogue, subjects),
        "digests": Strings.of(digests),
        "names": Strings.of(Document(d.file, d.text, line=d.line).name for d in documents),
        "excerpts": Strings.of(" ".join(text[: 2 * _EXCERPT].split())[:_EXCERPT] for text in texts),
    }
