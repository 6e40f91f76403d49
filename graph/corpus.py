"""Distributional thesauri in the graph.

A Corpus node holds its settings. Its full lists lie in CorpusPart nodes as bytes, and each word's
best neighbours are CORPUS_NEIGHBOUR edges between Terms. Parts and edges carry the number of their
build, and count only while a Corpus node has that number. So a new build is written beside the old
one, in as many transactions as it takes, and replaces it in a single small one.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from graph.errors import GraphError
from graph.runs import record_done
from graph.schema import Node
from graph.store import Row, Store, batches, collected
from graph.writing.writer import Writer, delete_nodes, sweep_terms
from loaders.records import Term

_PART_BYTES = 1 << 22
_WORDS_PER_BATCH = 2_000
_DELETE_CORPUS = "MATCH (c:Corpus:Termloom {name: $name}) DETACH DELETE c"


class CorpusWord(NamedTuple):
    key: str
    neighbours: list[tuple[int, float]]  # places among the corpus's words, with scores; best first


def write_corpus(
    store: Store, properties: Row, parts: Mapping[str, bytes], words: Sequence[CorpusWord], run: Row
) -> None:
    """Replace the corpus that `properties` names. The caller holds the writer's lock.

    They also give its `language`, and a `build` number that depends on the name and the content.
    `run` has the parameters that the history shows.
    """
    _delete_unused(store)
    pieces = [
        {"part": part, "offset": start, "content": content[start : start + _PART_BYTES]}
        for part, content in parts.items()
        for start in range(0, len(content), _PART_BYTES)
    ]
    stored = _stored_sizes(store, properties["build"])
    try:
        if stored != (len(pieces), sum(len(word.neighbours) for word in words)):
            if any(stored):  # the same build, but someone has deleted some of it
                store.write(_DELETE_CORPUS, name=properties["name"])
                _delete_unused(store)
            _write_content(store, properties, pieces, words)
        with store.transaction() as transaction:
            record_done(transaction, "corpus build", run)
            transaction.write(
                "MERGE (c:Termloom:Corpus {name: $row.name}) SET c += $row, c.at = datetime()",
                row=properties,
            )
    finally:
        with suppress(GraphError):  # what is left counts for nothing, and goes at the next build
            _delete_unused(store)


def delete_corpus(store: Store, name: str) -> None:
    with store.transaction() as transaction:
        record_done(transaction, "corpus remove", {"name": name})
        transaction.write(_DELETE_CORPUS, name=name)
    _delete_unused(store)


def read_corpora(store: Store) -> list[Row]:
    """Each corpus's properties, the latest build first."""
    rows = store.read(
        "MATCH (c:Corpus:Termloom) RETURN c {.*, at: toString(c.at)} AS row ORDER BY c.at DESC"
    )
    return [row["row"] for row in rows]


def read_part(store: Store, corpus: Row, part: str) -> bytes:
    rows = store.read(
        """
        MATCH (p:CorpusPart:Termloom {build: $build, part: $part})
        RETURN p.content AS content ORDER BY p.offset
        """,
        build=corpus["build"],
        part=part,
    )
    if not rows:
        raise GraphError(
            f"The corpus {corpus['name']} has just been replaced, or has lost a part; "
            "try again, and if that fails build it again."
        )
    return b"".join(row["content"] for row in rows)


def read_neighbours(store: Store, terms: Iterable[Term]) -> dict[Term, list[tuple[str, float]]]:
    """The keys and scores of each term's stored neighbours, best first, from all corpora."""
    edges = collected(
        store,
        """
        UNWIND $terms AS row
        MATCH (a:Termloom:Term {key: row[0], language: row[1]})-[r:CORPUS_NEIGHBOUR]->(b:Term)
        WHERE r.build IN $builds
        """,
        "[-r.score, b.key, a.key, a.language]",
        builds=[corpus["build"] for corpus in read_corpora(store)],
        terms=sorted(map(list, set(terms))),
    )
    scores: dict[Term, dict[str, float]] = defaultdict(dict)
    for negated_score, other, key, language in sorted(edges):
        scores[Term(key, language)].setdefault(other, -negated_score)
    return {term: list(found.items()) for term, found in sorted(scores.items())}


def undefined_terms(store: Store) -> list[Term]:
    """The corpus words with no learned vector. One that has gained one loses its `inferred`."""
    rows = collected(
        store,
        """
        MATCH (n:Term:Termloom) WHERE n.inferred IS NOT NULL
        OR (coalesce(n.checksum, 0) = 0 AND EXISTS { (n)-[:CORPUS_NEIGHBOUR]->() })
        """,
        "[n.key, n.language, coalesce(n.checksum, 0) <> 0]",
    )
    if learned := [[key, language] for key, language, is_learned in rows if is_learned]:
        store.write(
            """
            UNWIND $rows AS row MATCH (n:Termloom:Term {key: row[0], language: row[1]})
            REMOVE n.inferred
            """,
            rows=learned,
        )
    return sorted(Term(key, language) for key, language, is_learned in rows if not is_learned)


def write_inferred_vectors(
    store: Store, terms: Sequence[Term], vectors: Sequence[tuple[list[int], list[float]]]
) -> None:
    """Give each term its axes and weights, marked `inferred`; an empty vector takes them away."""
    rows = [
        [*term, axes or None, weights or None, bool(axes) or None]
        for term, (axes, weights) in zip(terms, vectors, strict=True)
    ]
    for batch in batches(rows):
        store.write(
            """
            UNWIND $rows AS row MATCH (n:Termloom:Term {key: row[0], language: row[1]})
            WHERE coalesce(n.axes <> row[2] OR n.weights <> row[3], true)
            SET n.axes = row[2], n.weights = row[3], n.inferred = row[4]
            """,
            rows=batch,
        )


def _write_content(
    store: Store, properties: Row, pieces: list[Row], words: Sequence[CorpusWord]
) -> None:
    stamp = {"corpus": properties["name"], "build": properties["build"]}
    for batch in batches(pieces, 8):
        store.write(
            "UNWIND $rows AS row CREATE (p:Termloom:CorpusPart) SET p = row, p += $stamp",
            rows=batch,
            stamp=stamp,
        )
    writer = Writer(store)
    nodes = [Node("Term", word.key, properties["language"]) for word in words]
    writer.create_terms({node: node.first for node in nodes})
    ids = [writer.nodes.ids[node] for node in nodes]
    rows = [
        [id_, [[ids[other], round(score, 6)] for other, score in word.neighbours]]
        for id_, word in zip(ids, words, strict=True)
    ]
    for edges in batches(rows, _WORDS_PER_BATCH):
        store.write(
            """
            UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row[0]
            UNWIND range(0, size(row[1]) - 1) AS place
            MATCH (b) WHERE elementId(b) = row[1][place][0]
            CREATE (a)-[:CORPUS_NEIGHBOUR {
                corpus: $corpus, build: $build, rank: place + 1, score: row[1][place][1]
            }]->(b)
            """,
            rows=edges,
            **stamp,
        )


def _stored_sizes(store: Store, build: int) -> tuple[int, int]:
    """How many parts and edges a build has."""
    parts = collected(store, "MATCH (p:CorpusPart:Termloom {build: $build})", "1", build=build)
    if not parts:
        return 0, 0
    [edges] = store.read(
        "MATCH ()-[r:CORPUS_NEIGHBOUR {build: $build}]->() RETURN count(r) AS count", build=build
    )
    return len(parts), edges["count"]


def _delete_unused(store: Store) -> None:
    """Delete the builds that no Corpus has. Parts are written first and go last, so they tell."""
    stored = collected(store, "MATCH (p:CorpusPart:Termloom)", "p.build")
    for build in sorted(set(stored) - {corpus["build"] for corpus in read_corpora(store)}):
        with store.session() as session:
            session.run(
                """
                MATCH (:Termloom)-[r:CORPUS_NEIGHBOUR {build: $build}]->()
                CALL (r) { DELETE r } IN TRANSACTIONS OF 20000 ROWS
                """,
                build=build,
            ).consume()
        sweep_terms(store)
        delete_nodes(store, f"MATCH (n:CorpusPart:Termloom {{build: {build:d}}})")
