"""An editor's decisions, and the suggestions that wait for one.

Decision nodes are only ever created. They name their subjects by URI or by term and have no edges,
so nothing that a rebuild or a new release deletes can take one along.
"""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from loaders.records import UNDETERMINED, Link, SenseId, base_language, term_key

if TYPE_CHECKING:
    from graph.store import Runner, Store

log = logging.getLogger(__name__)

Verdict = Literal["accepted", "rejected", "undone"]


class Ends(NamedTuple):
    """What a relation joins. An end that is not a term is a concept's URI."""

    a_is_term: bool
    b_is_term: bool
    symmetric: bool


RELATIONS = {
    "label": Ends(True, False, False),  # a is another name of b
    "concept": Ends(True, False, False),  # a is a new concept under b
    "contrary": Ends(True, False, False),  # a names the opposite of b
    "synonym": Ends(True, True, True),
    "antonym": Ends(True, True, True),
    "duplicate": Ends(False, False, True),  # a is merged into b
    "opposite": Ends(False, False, True),
    "related": Ends(False, False, True),
    "broader": Ends(False, False, False),  # a belongs under b
    "correspondence": Ends(False, False, False),  # b is a general concept
    "mapping": Ends(False, False, False),  # b belongs to another speciality
}

# No digits, so that a spreadsheet never reads an id as a number, and no vowels, so no words.
_ID_LETTERS = "bcdfghjkmnpqrstvwxz"
_ID_LENGTH = 10


class Subject(NamedTuple):
    """What a verdict is about: the identity of a proposal."""

    space: str
    relation: str
    a: str
    b: str
    language: str
    context: str


class Proposal(NamedTuple):
    """A change that can be accepted or rejected."""

    space: str
    relation: str
    a: str
    b: str
    language: str = ""  # of the ends that are terms
    context: str = ""
    kind: str = ""  # of an opposition (scalar), a mapping (exactMatch) or a label (narrower)
    replaces: str = ""  # broader: the parent that a leaves
    definition: str = ""  # concept
    uri: str = ""  # concept: the URI that it is given
    translations: tuple[str, ...] = ()  # concept: further preferred labels, as "de=Text"
    categories: tuple[str, ...] = ()  # concept: the headings that also file it
    other: str = ""  # mapping: the speciality of b

    @property
    def subject(self) -> Subject:
        """The same for every spelling and, where direction means nothing, for either order."""
        ends = RELATIONS[self.relation]
        a = term_key(self.a) if ends.a_is_term else self.a
        b = term_key(self.b) if ends.b_is_term else self.b
        if ends.symmetric and b < a:
            a, b = b, a
        language = base_language(self.language) if ends.a_is_term else ""
        return Subject(self.space, self.relation, a, b, language, self.context)

    @property
    def id(self) -> str:
        digest = hashlib.sha256(json.dumps(self.subject).encode()).digest()
        return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])


def is_id(text: str) -> bool:
    return len(text) == _ID_LENGTH and set(text) <= set(_ID_LETTERS)


class Suggestion(NamedTuple):
    proposal: Proposal
    confidence: float
    reason: str
    alternatives: tuple[str, ...] = ()  # other concepts that could stand at b, best first


class Decision(NamedTuple):
    proposal: Proposal
    verdict: Verdict
    note: str = ""
    confidence: float | None = None
    reason: str = ""
    corrects: str = ""  # the id of the suggestion that this one was accepted instead of
    links: tuple[Link, ...] = ()  # the emergent links that it judged, as they then were
    at: str = ""  # set by the server


def read_decisions(store: Store, space: str | None = None) -> list[Decision]:
    """Every decision ever taken in `space` (by default, in any), oldest first."""
    rows = store.read(
        """
        MATCH (d:Termloom:Decision) WHERE $space IS NULL OR d.space = $space
        WITH d, CASE
            WHEN d.at IS :: ZONED DATETIME NOT NULL | LOCAL DATETIME NOT NULL THEN datetime(d.at)
            WHEN d.at IS :: DATE NOT NULL THEN datetime({date: d.at})
            ELSE datetime({epochSeconds: 0})
        END AS moment
        RETURN d {.*, at: toStringOrNull(d.at)} AS decision
        ORDER BY moment, d.position, d.a, d.b
        """,
        space=space,
    )
    return [_decision(row["decision"]) for row in rows if _is_usable(row["decision"])]


def standing_decisions(store: Store, space: str | None = None) -> list[Decision]:
    """The last word on each subject, unless it was undone; oldest first."""
    return standing(read_decisions(store, space))


def standing(history: Iterable[Decision]) -> list[Decision]:
    latest: dict[Subject, Decision] = {}
    for decision in history:
        latest.pop(decision.proposal.subject, None)
        latest[decision.proposal.subject] = decision
    return [decision for decision in latest.values() if decision.verdict != "undone"]


def queue_suggestions(store: Store, suggestions: Iterable[Suggestion]) -> None:
    """Keep answers for review. A new answer for a term replaces the one that was waiting."""
    rows = {}
    for suggestion in suggestions:
        question = json.dumps(suggestion.proposal._replace(b="").subject)
        rows[question] = suggestion_row(suggestion) | {"question": question}
    store.write(
        """
        CALL () {
            MATCH (old:Termloom:Suggestion) WHERE old.question IN $questions DETACH DELETE old
        }
        UNWIND $rows AS row CREATE (s:Termloom:Suggestion) SET s = row
        """,
        rows=list(rows.values()),
        questions=list(rows),
    )


def queued_suggestions(store: Store, space: str) -> list[Suggestion]:
    rows = store.read(
        "MATCH (s:Termloom:Suggestion {space: $space}) RETURN properties(s) AS s", space=space
    )
    return [suggestion_from(row["s"]) for row in rows]


def suggestion_row(suggestion: Suggestion) -> dict[str, Any]:
    return _proposal_row(suggestion.proposal) | {
        "confidence": float(suggestion.confidence),
        "reason": suggestion.reason,
        "alternatives": list(suggestion.alternatives),
    }


def suggestion_from(row: dict[str, Any]) -> Suggestion:
    alternatives = tuple(row.get("alternatives", ()))
    return Suggestion(_proposal_from(row), row["confidence"], row.get("reason", ""), alternatives)


def _proposal_row(proposal: Proposal) -> dict[str, Any]:
    return {name: value for name, value in proposal._asdict().items() if value}


def _proposal_from(row: dict[str, Any]) -> Proposal:
    fields: dict[str, Any] = {name: str(row[name]) for name in Proposal._fields if name in row}
    for name in fields.keys() & {"translations", "categories"}:
        # In Cypher, one text may stand for a list of one.
        fields[name] = tuple(map(str, row[name] if isinstance(row[name], list) else [row[name]]))
    if RELATIONS[fields["relation"]].a_is_term:
        fields.setdefault("language", UNDETERMINED)
    return Proposal(**fields)


def _is_usable(row: dict[str, Any]) -> bool:
    """Users write decisions in Cypher too, where nothing checks them."""
    complete = all(row.get(name) for name in ("space", "a", "b"))
    if complete and row.get("relation") in RELATIONS and row.get("verdict") in get_args(Verdict):
        return True
    log.warning(
        "A Decision needs space, a, b, a known relation and a verdict; passing over %s", row
    )
    return False


def _decision(row: dict[str, Any]) -> Decision:
    return Decision(
        _proposal_from(row),
        row["verdict"],
        str(row.get("note", "")),
        row.get("confidence"),
        row.get("reason", ""),
        row.get("corrects", ""),
        tuple(_link(fields) for fields in json.loads(row.get("links", "[]"))),
        row.get("at") or "",
    )


def _link(fields: dict[str, Any]) -> Link:
    link = Link(**fields)
    return link._replace(
        sense_a=SenseId(*link.sense_a), sense_b=SenseId(*link.sense_b), because=tuple(link.because)
    )


def append_decisions(store: Runner, decisions: Sequence[Decision]) -> None:
    """Record decisions in one statement, so that all are kept or none is."""
    rows = []
    for position, decision in enumerate(decisions):
        row = decision._asdict() | _proposal_row(decision.proposal)
        row["links"] = decision.links and json.dumps([link._asdict() for link in decision.links])
        row["proposal"] = decision.proposal.id
        rows.append({name: value for name, value in row.items() if value} | {"position": position})
    store.write(
        "UNWIND $rows AS row CREATE (d:Termloom:Decision) SET d = row, d.at = datetime()", rows=rows
    )
