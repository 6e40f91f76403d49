"""The emergent links: SYNONYM_OF and ANTONYM_OF edges, from the lesser key to the greater.

Ours carry the `run` that first found them. One that a user drew has none, and is left alone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from graph.store import Row, Runner, Store, batches, collected
from loaders.records import Link, SenseId

_TYPES = {"synonym": "SYNONYM_OF", "antonym": "ANTONYM_OF"}
_DECIMALS = 4
_PLAIN = ("language", "space", "context", "score", "angle", "reason", "stated", "status")
_LINK = "[type(r), startNode(r).key, endNode(r).key, properties(r)]"
_EDGE = "[r:{} {{space: row.link.space, context: row.link.context, language: row.link.language}}]"
# A label with no language tag is read in its speciality's language, but is a term of `und`.
_END = """
CALL (row) {{
    OPTIONAL MATCH (untagged:Termloom:Term {{key: row.{0}, language: 'und'}})
    WHERE (untagged)-[:HAS_SENSE]->(:Sense {{source: row.link.sense_sources[{1}]}})
    WITH coalesce(untagged.language, row.link.language) AS language
    MERGE ({0}:Termloom:Term {{key: row.{0}, language: language}})
    ON CREATE SET {0}.text = row.{0}, {0}.checksum = 0
    RETURN {0}
}}"""


class LinkChange(NamedTuple):
    """A link's score before and after; None where it did not exist. A Run keeps these as lines."""

    relation: str
    a: str
    b: str
    language: str
    space: str
    context: str
    before: float | None
    after: float | None

    @property
    def identity(self) -> tuple[str, ...]:
        return self.relation, self.a, self.b, self.language, self.space, self.context

    @property
    def change(self) -> str:
        return "appeared" if self.before is None else "vanished" if self.after is None else "moved"

    def line(self) -> str:
        return "\t".join("" if value is None else str(value) for value in self)

    @classmethod
    def parse(cls, line: str) -> "LinkChange":
        *identity, before, after = line.split("\t")
        return cls._make(
            [*identity, *(float(score) if score else None for score in (before, after))]
        )


def read_links(
    runner: Runner, space: str | None, keys: Collection[str] | None = None
) -> list[Link]:
    """The links of a space (of any, if None); with `keys`, only those that touch these terms."""
    if keys is None:
        match = "MATCH (a:Termloom)-[r:SYNONYM_OF|ANTONYM_OF]->()"
    else:
        match = "UNWIND $keys AS key MATCH (a:Termloom {key: key})-[r:SYNONYM_OF|ANTONYM_OF]-()"
    rows = collected(
        runner,
        f"{match} WHERE r.run IS NOT NULL AND ($space IS NULL OR r.space = $space)",
        _LINK,
        space=space,
        keys=list(keys or ()),
    )
    return sorted({_link(*row) for row in rows}, key=lambda link: link.identity)


def _link(kind: str, a: str, b: str, properties: Row) -> Link:
    senses = map(SenseId, properties["sense_sources"], properties["senses"])
    return Link(
        "synonym" if kind == "SYNONYM_OF" else "antonym",
        a,
        b,
        sense_a=next(senses),
        sense_b=next(senses),
        because=tuple(properties["because"]),
        kind=properties.get("kind"),
        **{name: properties[name] for name in _PLAIN},
    )


def _rounded(link: Link) -> Link:
    score, angle = (round(float(value), _DECIMALS) for value in (link.score, link.angle))
    return link._replace(score=score, angle=angle, stated=bool(link.stated))


def _row(link: Link) -> Row:
    properties = {name: getattr(link, name) for name in (*_PLAIN, "kind", "because")}
    properties["sense_sources"], properties["senses"] = zip(link.sense_a, link.sense_b, strict=True)
    return {"a": link.a, "b": link.b, "link": properties}


def _by_type(links: Iterable[Link]) -> Iterable[tuple[str, list[Row]]]:
    links = list(map(_rounded, links))
    for relation, kind in _TYPES.items():
        if rows := [_row(link) for link in links if link.relation == relation]:
            yield kind, rows


def write_links(runner: Runner, links: Iterable[Link]) -> None:
    """Create or update links, and any term that they need."""
    for kind, rows in _by_type(links):
        runner.write(
            f"""
            OPTIONAL MATCH (run:Termloom:Run) WITH max(run.id) AS run
            UNWIND $rows AS row {_END.format("a", 0)} {_END.format("b", 1)}
            MERGE (a)-{_EDGE.format(kind)}->(b)
            SET r += row.link, r.run = coalesce(r.run, run, 0)
            """,
            rows=rows,
        )


def delete_links(runner: Runner, links: Iterable[Link]) -> None:
    for kind, rows in _by_type(links):
        runner.write(
            f"""
            UNWIND $rows AS row MATCH (a:Termloom {{key: row.a}})
            WITH a, row MATCH (a)-{_EDGE.format(kind)}->(b) WHERE b.key = row.b DELETE r
            """,
            rows=rows,
        )


def sync_links(
    store: Store, stored: Iterable[Link], links: Iterable[Link], run: int
) -> list[LinkChange]:
    """Replace the `stored` links of a space with `links`, and note on the run what that changed."""
    old = {link.identity: link for link in stored}
    new = {link.identity: link for link in map(_rounded, links)}
    differing = sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    noted = []
    for batch in batches(differing, 20_000):
        changes = [
            LinkChange._make(
                [*key, *(links[key].score if key in links else None for links in (old, new))]
            )
            for key in batch
        ]
        changes = [change for change in changes if change.before != change.after]
        with store.transaction() as transaction:
            delete_links(transaction, (old[key] for key in batch if key not in new))
            write_links(transaction, (new[key] for key in batch if key in new))
            _note(transaction, run, changes)
        noted += changes
    return noted


def _note(runner: Runner, run: int, changes: Sequence[LinkChange]) -> None:
    for name in sorted({change.change for change in changes}):
        runner.write(
            f"MATCH (run:Termloom:Run {{id: $run}}) SET run.{name} = run.{name} + $lines",
            run=run,
            lines=[change.line() for change in changes if change.change == name],
        )


def read_changes(store: Store, since: int, until: int) -> list[LinkChange]:
    """How the links differ between the end of one run and the end of a later one."""
    runs = store.read(
        """
        MATCH (run:Termloom:Run) WHERE $since < run.id <= $until
        RETURN run.vanished + run.appeared + run.moved AS lines ORDER BY run.id
        """,
        since=since,
        until=until,
    )
    net: dict[tuple[Any, ...], LinkChange] = {}
    for change in (LinkChange.parse(line) for run in runs for line in run["lines"]):
        net[change.identity] = net.get(change.identity, change)._replace(after=change.after)
    return [net[key] for key in sorted(net) if net[key].before != net[key].after]


@dataclass
class LinkCounts:
    synonyms: int = 0
    antonyms: int = 0
    unstated: int = 0

    @property
    def total(self) -> int:
        return self.synonyms + self.antonyms


def count_links(store: Store) -> defaultdict[str, LinkCounts]:
    """By space."""
    rows = store.read(
        """
        MATCH (:Termloom)-[r:SYNONYM_OF|ANTONYM_OF]->() WHERE r.run IS NOT NULL
        RETURN r.space AS space,
               count(CASE type(r) WHEN 'SYNONYM_OF' THEN 1 END) AS synonyms,
               count(CASE type(r) WHEN 'ANTONYM_OF' THEN 1 END) AS antonyms,
               count(CASE WHEN NOT r.stated THEN 1 END) AS unstated
        """
    )
    return defaultdict(LinkCounts, {row.pop("space"): LinkCounts(**row) for row in rows})
