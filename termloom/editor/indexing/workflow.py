"""`index` in a workspace: documents in, subjects out, and their record in the graph."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from graph.documents import IndexedDocument, record_documents, recorded_files
from graph.store import Row
from loaders.texts.documents import Document, read_documents
from termloom.editor.indexing.subjects import THRESHOLD, agreement, find_subjects
from termloom.editor.indexing.tables import SubjectTables
from termloom.editor.opening import Editor
from termloom.progress import log
from termloom.workspace import Workspace

RECORDED_SUBJECTS = 10


class Indexing(NamedTuple):
    documents: list[Row]
    scores: dict[str, float]  # against the subjects that the documents came with, if any did


def index_paths(
    editor: Editor,
    paths: Sequence[Path],
    *,
    lines: bool,
    top: int,
    threshold: float | None,
    record: bool,
) -> Indexing:
    documents = list(_documents(paths, lines))
    found = find_subjects(
        subject_tables(editor),
        [document.text for document in documents],
        max(top, RECORDED_SUBJECTS),
        THRESHOLD if threshold is None else threshold,
    )
    uris, labels = list(editor.index.catalogue.uris), list(editor.index.catalogue.labels)
    subjects = [
        [
            {"uri": uris[concept], "label": labels[concept], "score": score, "words": words}
            for concept, score, words in row
        ]
        for row in found
    ]
    if record:
        _record(editor, paths, documents, subjects)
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


def subject_tables(editor: Editor) -> SubjectTables:
    content = editor.cache.fetch(
        "subjects", editor.edition, lambda _: SubjectTables.build(editor.index).content()
    )
    return SubjectTables.restore(content, editor.index)


def _documents(paths: Sequence[Path], lines: bool) -> Iterator[Document]:
    """A blank line is passed over, but an empty file gets its answer."""
    for document in read_documents(paths, lines, log.warning):
        if document.text.strip():
            yield document
        elif not document.line:
            log.warning("%s has no text, so it gets no subjects.", document.file)
            yield document


def _record(
    editor: Editor, paths: Sequence[Path], documents: list[Document], subjects: list[list[Row]]
) -> None:
    """What was recorded from these files gives way, as do files that have left these folders."""
    workspace = editor.workspace
    # What came through a pipe has no name by which it could be found, replaced or forgotten.
    files = {file for file in {document.file for document in documents} if Path(file).is_file()}
    absolute = {file: str(Path(file).resolve()) for file in files}
    gone = [f for f in _recorded_under(workspace, editor.space, paths) if not Path(f).exists()]
    records = {
        (absolute[document.file], document.line): IndexedDocument(
            absolute[document.file],
            document.line,
            document.text,
            [subject["uri"] for subject in row[:RECORDED_SUBJECTS]],
            [subject["score"] for subject in row[:RECORDED_SUBJECTS]],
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
    editor: Editor, documents: list[Document], subjects: list[list[Row]]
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
