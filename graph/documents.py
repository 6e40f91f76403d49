"""The documents that have been indexed, with their text, so that searching needs no file.

A Document names its subjects by URI and has no edges, so a new release of the thesaurus leaves it
as it is.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from graph.store import Store, batches, collected
from loaders.naming import digest


class IndexedDocument(NamedTuple):
    file: str  # an absolute path
    line: int  # 0 for a whole file
    text: str
    subjects: list[str]
    scores: list[float]


def record_documents(
    store: Store, space: str, documents: Sequence[IndexedDocument], files: Collection[str]
) -> None:
    """Replace all that is recorded from `files` with `documents`, in one transaction."""
    batch = digest(documents)
    with store.transaction() as transaction:
        transaction.write(
            """
            MATCH (d:Termloom:Document {space: $space}) WHERE d.file IN $files DETACH DELETE d
            """,
            space=space,
            files=sorted(files),
        )
        for part in batches(documents):
            transaction.write(
                """
                UNWIND $rows AS row
                CREATE (:Termloom:Document {
                    space: $space, batch: $batch, file: row[0], line: row[1], text: row[2],
                    subjects: row[3], scores: row[4]
                })
                """,
                space=space,
                batch=batch,
                rows=[list(document) for document in part],
            )


def recorded_files(store: Store, space: str) -> list[str]:
    rows = store.read(
        "MATCH (d:Termloom:Document {space: $space}) RETURN DISTINCT d.file AS file", space=space
    )
    return sorted(row["file"] for row in rows)


def documents_state(store: Store, space: str) -> str:
    """A short text that changes whenever the documents do. It is empty if there are none."""
    rows = store.read(
        """
        MATCH (d:Termloom:Document {space: $space})
        RETURN d.file AS file, d.batch AS batch, count(*) AS count ORDER BY file, batch
        """,
        space=space,
    )
    return digest(rows) if rows else ""


def read_indexed_documents(store: Store, space: str) -> list[IndexedDocument]:
    rows = collected(
        store,
        "MATCH (d:Termloom:Document {space: $space})",
        "[d.file, d.line, d.text, d.subjects, d.scores]",
        space=space,
    )
    return sorted(IndexedDocument(*row) for row in rows)
