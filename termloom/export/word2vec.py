"""Vectors in word2vec's text format."""

from collections.abc import Iterator, Sequence

from scipy.sparse import csr_array

from loaders.records import GENERAL_SPACE, UNDETERMINED, Term
from termloom.errors import RequestError
from termloom.export.request import Export, Request
from termloom.workspace.knowledge import Knowledge
from vectors.conceptual.rows import row_entries, row_sizes


def export(knowledge: Knowledge, request: Request) -> Export:
    is_general = request.space and knowledge.space_names(request.space) == [GENERAL_SPACE]
    model = knowledge.general if is_general else knowledge.speciality(request.space)
    language = knowledge.language(request.language, model.name)
    rows = _word_rows(model.terms, model.term_vectors, language)
    if not rows:
        raise RequestError(f'{model.name} has no vectors for terms in "{language}".')
    summary = {"language": language, "terms": len(rows), "dimensions": model.term_vectors.shape[1]}
    return Export(_lines(rows, model.term_vectors), summary)


def _word_rows(terms: Sequence[Term], vectors: csr_array, language: str) -> dict[str, int]:
    """The row of each word of one language. The format parts fields at spaces, so none is kept."""
    rows: dict[str, int] = {}
    for row, (term, size) in enumerate(zip(terms, row_sizes(vectors).tolist(), strict=True)):
        if size and term.language in (language, UNDETERMINED):
            rows.setdefault("_".join(term.key.split()), row)
    return rows


def _lines(rows: dict[str, int], vectors: csr_array) -> Iterator[bytes]:
    width = vectors.shape[1]
    yield f"{len(rows)} {width}\n".encode()
    for word, row in rows.items():
        fields = ["0"] * width
        columns, weights = row_entries(vectors, row)
        for column, weight in zip(columns.tolist(), weights.tolist(), strict=True):
            fields[column] = f"{weight:.6g}"
        yield f"{word} {' '.join(fields)}\n".encode()
