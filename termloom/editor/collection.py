"""`index` and `search` in a workspace: documents in, subjects out, and the record in the graph."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from graph.documents import (
    IndexedDocument,
    documents_state,
    read_indexed_documents,
    record_documents,
    recorded_files,
)
from loaders.texts.documents import Document, read_documents
from termloom.editor.subject_tables import SubjectTables
from termloom.editor.subjects import THRESHOLD, agreement, find_subjects
from termloom.editor.themes import Text, describe, likeness, relevance
from termloom.editor.workflows import Editor
from termloom.errors import RequestError
from termloom.model.arrays import Strings, load_arrays, save_arrays
from termloom.progress import log, stage
from termloom.workspace import Workspace

_RECORDED_SUBJECTS = 10
_EXCERPT = 200
_LEAST_RELEVANCE = 0.02


class Indexing(NamedTuple):
    documents: list[dict[str, Any]]
    scores: dict[str, float]  # against the subjects that the documents came with, if any did


def index_paths(
    workspace: Workspace,
    editor: Editor,
    paths: Sequence[Path],
    *,
    lines: bool,
    top: int,
    threshold: float | None,
    record: bool,
) -> Indexing:
    documents = []
    for document in read_documents(paths, lines, log.warning):
        if document.text.strip():
            documents.append(document)
        elif not document.line:
            log.warning("%s has no text, so it gets no subjects.", document.file)
            documents.append(document)
    texts = [document.text for document in documents]
    threshold = THRESHOLD if threshold is None else threshold
    found = find_subjects(_tables(editor), texts, max(top, _RECORDED_SUBJECTS), threshold)
    uris, labels = list(editor.index.catalogue.uris), list(editor.index.catalogue.labels)
    subjects = [
        [
            {"uri": uris[concept], "label": labels[concept], "score": score, "words": words}
            for concept, score, words in row
        ]
        for row in found
    ]
    if record:
        _record(workspace, editor, paths, documents, subjects)
    answers = [
        {"input": d.text if d.line else d.file, "document": d.name, "candidates": row[:top]}
        for d, row in zip(documents, subjects, strict=True)
    ]
    return Indexing(answers, _scores(editor, documents, subjects))


def forget_paths(workspace: Workspace, name: str | None, paths: Sequence[Path]) -> int:
    """Drop the record of the files at or under `paths`, and say how many there were."""
    space = workspace.knowledge().speciality_name(name)
    files = _recorded_under(workspace, space, paths)
    with workspace.locked("index"):
        record_documents(workspace.store, space, [], files)
    return len(files)


def search_documents(
    workspace: Workspace, editor: Editor, query: str, top: int
) -> list[dict[str, Any]]:
    index = editor.index
    if not query.strip():
        raise RequestError("Give some words to search for.")
    themes = _themes(workspace, editor)
    [subjects] = find_subjects(_tables(editor), [query], _RECORDED_SUBJECTS)
    weighted = [(index.catalogue.uris[subject.concept], subject.score) for subject in subjects]
    scores = relevance(likeness(themes, describe(index, [Text(query, weighted)])))[:, 0].round(4)
    asked = themes["speciality"][:, [subject.concept for subject in subjects]]
    results = []
    for row in np.argsort(-scores, kind="stable")[:top]:
        if scores[row] >= _LEAST_RELEVANCE:
            shared = sorted(asked[[row]].indices)
            results.append(
                {
                    "document": themes["names"][row],
                    "score": round(float(scores[row]), 4),
                    "because": [index.catalogue.labels[subjects[i].concept] for i in shared],
                    "text": themes["excerpts"][row],
                }
            )
    return results


def _tables(editor: Editor) -> SubjectTables:
    file = editor.cache_file("subjects")
    if not file.exists():
        save_arrays(file, SubjectTables.build(editor.index).arrays)
    return SubjectTables(editor.index, load_arrays(file))


def _themes(workspace: Workspace, editor: Editor) -> dict[str, Any]:
    state = documents_state(workspace.store, editor.space)
    if not state:
        raise RequestError(f"No document is indexed in {editor.space}: run `termloom index PATH`.")
    file = editor.cache_file("themes")
    if file.exists() and (themes := load_arrays(file))["state"] == state:
        return themes
    documents = read_indexed_documents(workspace.store, editor.space)
    with stage(f"Finding the themes of {len(documents):,} documents, once"):
        texts = [Text(d.text, list(zip(d.subjects, d.scores, strict=True))) for d in documents]
        themes = describe(editor.index, texts, remember=True)
    themes |= {
        "state": state,
        "names": Strings.of(Document(d.file, d.text, line=d.line).name for d in documents),
        "excerpts": Strings.of(
            " ".join(d.text[: 2 * _EXCERPT].split())[:_EXCERPT] for d in documents
        ),
    }
    save_arrays(file, themes)
    return themes


def _record(
    workspace: Workspace,
    editor: Editor,
    paths: Sequence[Path],
    documents: list[Document],
    subjects: list[list[dict[str, Any]]],
) -> None:
    """What was recorded from these files gives way, as do files that have left these folders."""
    # What came through a pipe has no name by which it could be found, replaced or forgotten.
    files = {file for file in {document.file for document in documents} if Path(file).is_file()}
    absolute = {file: str(Path(file).resolve()) for file in files}
    gone = [f for f in _recorded_under(workspace, editor.space, paths) if not Path(f).exists()]
    records = {
        (absolute[document.file], document.line): IndexedDocument(
            absolute[document.file],
            document.line,
            document.text,
            [subject["uri"] for subject in row[:_RECORDED_SUBJECTS]],
            [subject["score"] for subject in row[:_RECORDED_SUBJECTS]],
        )
        for document, row in zip(documents, subjects, strict=True)
        if document.file in files and document.text.strip()
    }
    replaced = {*absolute.values(), *gone}
    with workspace.locked("index"):
        record_documents(workspace.store, editor.space, list(records.values()), replaced)


def _recorded_under(workspace: Workspace, space: str, paths: Sequence[Path]) -> list[str]:
    roots = {path.resolve() for path in paths}
    return [
        file
        for file in recorded_files(workspace.store, space)
        if not roots.isdisjoint([Path(file), *Path(file).parents])
    ]


def _scores(
    editor: Editor, documents: list[Document], subjects: list[list[dict[str, Any]]]
) -> dict[str, float]:
    judged = [(d.subjects, row) for d, row in zip(documents, subjects, strict=True) if d.subjects]
    if not judged:
        return {}
    assigned = [given for given, _ in judged]
    if unknown := set().union(*assigned).difference(editor.index.catalogue.uris):
        log.warning(
            "%d of the corpus's subjects are not in use in %s, such as <%s>.",
            *(len(unknown), editor.space, min(unknown)),
        )
    suggested = [[subject["uri"] for subject in row] for _, row in judged]
    return {"documents": len(judged)} | agreement(suggested, assigned)
