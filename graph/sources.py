"""The nodes that stand for what was loaded: ontologies, lexicons and lists."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from graph.store import Row, Store

ONTOLOGY_KINDS = ("general", "speciality")
LIST_KINDS = ("correspondences", "opposites")
_STEPS = {"learned": "learn", "emerged": "emerge"}
_UNDER_WAY = "unfinished"
_MATCH = "MATCH (s:Ontology|Lexicon|List) WHERE s:Termloom"


class Source(NamedTuple):
    name: str
    kind: str  # an ontology's role, a lexicon's kind, or one of LIST_KINDS
    speciality: str = ""  # which a glossary or a list belongs to
    title: str = ""
    language: str = ""  # in which untagged text is read
    format: str = ""
    digest: str = ""  # of the records that were loaded
    learned: str = ""  # a digest of all that its vectors were computed from
    emerged: str = ""  # the same for its links
    unfinished: str = ""  # the command that is changing it, or was stopped while doing so

    @property
    def label(self) -> str:
        if self.kind in ONTOLOGY_KINDS:
            return "Ontology"
        return "List" if self.kind in LIST_KINDS else "Lexicon"

    @property
    def awaits_learning(self) -> bool:
        """A load drops the second part of `learned`, which names the code that did it."""
        return self.label == "Ontology" and "-" not in self.learned

    def properties(self, content: bytes = b"") -> Row:
        properties: Row = {name: value or None for name, value in self._asdict().items()}
        if self.label == "Ontology":
            properties["role"] = properties.pop("kind")
        properties = {name: v for name, v in properties.items() if v or name not in _STEPS}
        return properties | {"content": zlib.compress(content) if content else None}


def read_sources(store: Store) -> dict[str, Source]:
    fields = ", ".join(f".{name}" for name in Source._fields if name != "kind")
    rows = store.read(f"{_MATCH} RETURN s {{{fields}, kind: coalesce(s.role, s.kind)}} AS source")
    return {source.name: source for source in sorted(_source(row["source"]) for row in rows)}


def general_source(sources: Mapping[str, Source]) -> Source:
    """G, which the caller knows to be there."""
    [general] = (source for source in sources.values() if source.kind == "general")
    return general


def _source(properties: Row) -> Source:
    fields = {name: str(value or "") for name, value in properties.items()}
    for outcome, command in _STEPS.items():
        if fields[outcome] == _UNDER_WAY:
            fields |= {outcome: "", "unfinished": fields["unfinished"] or command}
    return Source(**fields)


def read_content(store: Store, name: str) -> bytes:
    """The file that an ontology was loaded from."""
    [row] = store.read(f"{_MATCH} AND s.name = $name RETURN s.content AS content", name=name)
    return zlib.decompress(row["content"]) if row["content"] else b""


def save_source(store: Store, source: Source, content: bytes = b"") -> None:
    store.write(
        f"MERGE (s:Termloom:{source.label} {{name: $name}}) SET s += $properties",
        name=source.name,
        properties=source.properties(content),
    )


def update_source(store: Store, name: str, **properties: Any) -> None:
    store.write(f"{_MATCH} AND s.name = $name SET s += $new", name=name, new=properties)


def delete_source(store: Store, name: str) -> None:
    store.write(f"{_MATCH} AND s.name = $name DETACH DELETE s", name=name)


@contextmanager
def changing(store: Store, name: str, **outcome: str) -> Iterator[None]:
    """Keep `learned` or `emerged` marked as unfinished until the block has ended well."""
    update_source(store, name, **dict.fromkeys(outcome, _UNDER_WAY))
    yield
    update_source(store, name, **outcome)
