"""The identities of our nodes, their indexes, and the schema's version.

Every constraint and index is on the label Termloom, so none binds another application's nodes.
"""

from typing import NamedTuple

from graph import names
from graph.errors import GraphError
from graph.store import Store

VERSION = 1
VECTOR_INDEX = "termloom_vector"

IDENTITIES = {
    "Concept": ("ontology", "uri"),
    "Sense": ("source", "id"),
    "Term": ("key", "language"),
}
_INDEXED = ("key", "uri", "axis")


class Node(NamedTuple):
    """A node's identity: its label, and the values of that label's two identifying properties."""

    label: str
    first: str
    second: str

    @property
    def identity(self) -> dict[str, str]:
        return dict(zip(IDENTITIES[self.label], self[1:], strict=True))


def pattern(label: str, first: str = "row[0]", second: str = "row[1]") -> str:
    """Cypher for the node `n` with an identity."""
    keys = IDENTITIES[label]
    return f"(n:Termloom:{label} {{{keys[0]}: {first}, {keys[1]}: {second}}})"


def check_version(version: int | None) -> None:
    if version is not None and version > VERSION:
        raise GraphError(
            f"This graph has schema version {version}, and this termloom reads up to {VERSION}; "
            "upgrade termloom."
        )


def stored_version(store: Store) -> int | None:
    """None if termloom has never written to this database."""
    return store.read("MATCH (s:Termloom:Schema) RETURN max(s.version) AS version")[0]["version"]


def install(store: Store) -> None:
    """Create whatever is missing of the constraints, the indexes and the Schema node."""
    present = {row["name"]: row["state"] for row in store.read("SHOW INDEXES YIELD name, state")}
    statements = {
        f"termloom_{label.lower()}": "CREATE CONSTRAINT {} IF NOT EXISTS FOR (n:Termloom) "
        f"REQUIRE (n.{first}, n.{second}) IS UNIQUE"
        for label, (first, second) in IDENTITIES.items()
    } | {
        f"termloom_{name}": f"CREATE INDEX {{}} IF NOT EXISTS FOR (n:Termloom) ON (n.{name})"
        for name in _INDEXED
    }
    missing = [name for name in statements if name not in present]
    if missing:
        _create_names(store)
    for name in missing:
        store.change_schema(statements[name].format(name))
    for name in (name for name in statements if present.get(name) != "ONLINE"):
        store.read("CALL db.awaitIndex($name, 3600)", name=name)
    store.write("MERGE (s:Termloom:Schema) ON CREATE SET s.version = $version", version=VERSION)


def _create_names(store: Store) -> None:
    for procedure, listed in (
        ("createLabel", names.LABELS),
        ("createRelationshipType", names.TYPES),
        ("createProperty", names.PROPERTIES),
    ):
        statement = f"UNWIND $names AS name CALL db.{procedure}(name) RETURN count(*)"
        store.change_schema(statement, names=listed.split())


def is_empty(store: Store) -> bool:
    """Whether the database holds no node at all, ours or another's."""
    return not store.read("MATCH (n) RETURN 1 LIMIT 1")


def index_vectors(store: Store, dimensions: int) -> None:
    """Have a vector index of this width. The server fills a new one in the background."""
    widths = store.read(
        """
        SHOW INDEXES YIELD name, options WHERE name = $name
        RETURN options.indexConfig.`vector.dimensions` AS width
        """,
        name=VECTOR_INDEX,
    )
    if widths != [{"width": dimensions}]:
        drop_vector_index(store)
        store.change_schema(
            f"""
            CREATE VECTOR INDEX {VECTOR_INDEX} FOR (n:Termloom) ON n.vector
            OPTIONS {{indexConfig: {{
                `vector.dimensions`: {dimensions:d}, `vector.similarity_function`: 'cosine',
                `vector.quantization.enabled`: false,
                `vector.hnsw.m`: 12, `vector.hnsw.ef_construction`: 32
            }}}}
            """
        )


def drop_vector_index(store: Store) -> None:
    store.change_schema(f"DROP INDEX {VECTOR_INDEX} IF EXISTS")


def await_vector_index(store: Store) -> None:
    store.read("CALL db.awaitIndex($name, 36000)", name=VECTOR_INDEX)
