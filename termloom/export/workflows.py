"""`export`: choose a format, and gather what is allowed to go out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from graph.decisions import Decision, Proposal
from graph.sources import read_content
from loaders.files.rdf import RDF_FORMATS
from loaders.files.source import decode
from loaders.naming import is_iri
from loaders.records import GENERAL_SPACE, UNDETERMINED, Link, Thesaurus
from loaders.thesaurus import read_stated
from termloom.decisions import apply_decisions
from termloom.decisions.draft import labels_in, preferred_languages
from termloom.errors import RequestError
from termloom.export import skos, sssom
from termloom.export.statements import (
    default_scheme,
    mapping_property,
    mapping_statement,
    rebase,
    stated_mappings,
)
from termloom.export.tables import concept_rows, record_rows
from termloom.export.word2vec import word2vec_lines, word2vec_rows
from termloom.progress import log
from termloom.review.desk import Desk
from termloom.review.worklist import Selection, worklist
from termloom.sheets import Row, csv_bytes, xlsx_bytes
from termloom.workspace import Workspace
from termloom.workspace.knowledge import Knowledge

FORMATS = ("skos", "sparql", "sssom", "solr", "elasticsearch", "csv", "xlsx", "word2vec")
_BY_SUFFIX = dict.fromkeys(skos.SYNTAXES, "skos") | {
    ".ru": "sparql",
    ".tsv": "sssom",
    ".txt": "solr",
    ".json": "elasticsearch",
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".vec": "word2vec",
}
# The formats to which each option applies.
_OPTIONS = {
    "changes": ("skos", "sparql", "csv", "xlsx"),
    "links": ("csv", "xlsx"),
    "base": ("skos", "sparql", "sssom"),
    "proposed": tuple(name for name in FORMATS if name != "word2vec"),
}
_LINK_COLUMNS = ("relation", "a", "b", "language", "context", "kind", "score", "status", "reason")
_CHANGE_COLUMNS = (
    *("id", "relation", "kind", "subject", "target", "language", "context"),
    *("a", "b", "replaces", "uri", "definition", "note", "at"),
)


class Request(NamedTuple):
    output: Path | None = None
    format: str | None = None
    space: str | None = None
    language: str | None = None
    changes: bool = False
    links: bool = False
    proposed: float | None = None  # the least score of the unreviewed links that may go out
    base: str | None = None
    no_encoder: bool = False

    @property
    def suffix(self) -> str:
        return self.output.suffix.lower() if self.output else ""


@dataclass
class Export:
    content: Iterable[bytes]
    summary: dict[str, Any] = field(default_factory=dict)


def export(workspace: Workspace, request: Request) -> Export:
    name = _format_of(request)
    with workspace.reading() as knowledge:
        if name == "word2vec":
            result = _vectors(knowledge, request)
        else:
            exporter = _Exporter(Desk(workspace, request.space, request.language), request)
            for notice in exporter.desk.notices:
                log.warning("%s", notice)
            result = exporter.export(name)
    result.summary = {"format": name} | result.summary
    return result


def _format_of(request: Request) -> str:
    by_suffix = _BY_SUFFIX.get(request.suffix) if request.output else "skos"
    name = request.format.lower() if request.format else by_suffix
    if name not in FORMATS:
        what = f'"{name}" is not a format' if name else f"{request.output} does not show its format"
        raise RequestError(f"{what}; give --format with one of: {', '.join(FORMATS)}.")
    for option, formats in _OPTIONS.items():
        value = getattr(request, option)
        if value is not None and value is not False and name not in formats:
            raise RequestError(f"--{option} applies to {', '.join(formats)}, not to {name}.")
    if request.base and not is_iri(request.base):
        raise RequestError("--base must be a URI, such as https://example.org/terms/.")
    if name == "xlsx" and not request.output:
        raise RequestError("A workbook needs a file: give -o FILE.xlsx.")
    return name


def _vectors(knowledge: Knowledge, request: Request) -> Export:
    is_general = request.space and knowledge.space_names(request.space) == [GENERAL_SPACE]
    model = knowledge.general if is_general else knowledge.speciality(request.space)
    language = knowledge.language(request.language, model.name)
    rows = word2vec_rows(model.terms, model.term_vectors, language)
    if not rows:
        raise RequestError(f'{model.name} has no vectors for terms in "{language}".')
    summary = {"language": language, "terms": len(rows), "dimensions": model.term_vectors.shape[1]}
    return Export(word2vec_lines(rows, model.term_vectors), summary)


def _untagged(thesaurus: Thesaurus) -> set[tuple[str, str]]:
    return {
        (concept.uri, text)
        for concept in thesaurus.concepts
        for text, language, _ in (*concept.labels, *concept.notes)
        if language == UNDETERMINED
    }


class _Exporter:
    def __init__(self, desk: Desk, request: Request) -> None:
        self.desk, self.request = desk, request
        self.accepted = [d for d in desk.standing.values() if d.verdict == "accepted"]

    def export(self, name: str) -> Export:
        if name in ("skos", "sparql"):
            return self._skos(as_update=name == "sparql")
        if name in ("solr", "elasticsearch"):
            return self._synonyms(as_json=name != "solr" and self.request.suffix in ("", ".json"))
        return self._sssom() if name == "sssom" else self._tables(as_workbook=name == "xlsx")

    @cached_property
    def _stated(self) -> Thesaurus:
        """The thesaurus as its file has it, with nothing that was added since."""
        source = self.desk.source
        content = read_content(self.desk.store, source.name)
        stored = Thesaurus(source.name, source.title, format=source.format, source=content)
        if not content:
            return stored
        stated = read_stated(stored).thesaurus
        # If what the file leaves untagged has a language in the graph, it was given one on loading.
        untagged = _untagged(stated)
        was_tagged = untagged and untagged.isdisjoint(_untagged(self.desk.undecided))
        return read_stated(stored, source.language).thesaurus if was_tagged else stated

    def _unreviewed(self, *kinds: str) -> list[Decision]:
        """The suggestions that --proposed lets out as if they had been accepted."""
        if self.request.proposed is None:
            return []
        selection = Selection(
            kinds, least_confidence=self.request.proposed, no_encoder=self.request.no_encoder
        )
        return [
            Decision(s.proposal, "accepted", confidence=s.confidence, reason=s.reason)
            for s in worklist(self.desk, selection)
        ]

    @cached_property
    def _amended(self) -> Thesaurus:
        unreviewed = self._unreviewed("synonyms", "opposites")
        return apply_decisions(self.desk.draft.thesaurus(), unreviewed)

    def _mappings(self) -> Iterator[tuple[Proposal, Decision | None]]:
        """Stated correspondences and accepted mappings, each with its decision if it had one."""
        desk = self.desk
        for own, general, weight, _ in desk.draft.correspondences:
            if weight:
                proposal = Proposal(desk.space, "correspondence", own, general)
                yield proposal, desk.standing.get(proposal.subject)
        for decision in self.accepted:
            concept = desk.draft.live(decision.proposal.a)
            if decision.proposal.relation == "mapping" and concept:
                yield decision.proposal._replace(a=concept.uri), decision

    def _skos(self, as_update: bool) -> Export:
        request = self.request
        mappings = [mapping_statement(proposal) for proposal, _ in self._mappings()]
        edition = skos.edit(self._stated, self._amended, mappings)
        if request.base:
            edition = edition.rebased(default_scheme(self._stated), request.base)
        self._note_untranslated()
        summary = {"added": len(edition.added), "removed": len(edition.removed)}
        if as_update:
            return Export([edition.update()], summary)
        statements = edition.changes() if request.changes else edition.whole()
        suffix = request.suffix if request.suffix in skos.SYNTAXES else ".ttl"
        content = skos.rdf_bytes(statements, suffix, edition.prefixes)
        return Export([content], {"statements": len(statements)} | summary)

    def _note_untranslated(self) -> None:
        draft, known = self.desk.draft, {concept.uri for concept in self.desk.undecided.concepts}
        for concept in (concept for uri, concept in draft.concepts.items() if uri not in known):
            if lacking := draft.untranslated(preferred_languages(concept)):
                log.warning(
                    "The new concept %r has no label in %s; `review accept` takes --translation.",
                    concept.label(self.desk.wording.language),
                    ", ".join(lacking),
                )

    def _sssom(self) -> Export:
        desk, stated = self.desk, self._stated
        rows = {}
        prefixes: dict[str, str] = {}
        if stated.format in RDF_FORMATS:
            _, statements, prefixes = read_stated(stated)
            for own, predicate, other in stated_mappings(statements):
                if concept := desk.draft.concepts.get(own):
                    label = concept.label(desk.wording.language)
                    rows[own, other] = sssom.MappingRow(
                        own, label, predicate, other, "", sssom.STATED
                    )
        unreviewed = [(d.proposal, d) for d in self._unreviewed("mappings")]
        for proposal, decision in [*unreviewed, *self._mappings()]:
            row = sssom.MappingRow(
                proposal.a,
                desk.wording.subject(proposal),
                mapping_property(proposal),
                proposal.b,
                desk.wording.target(proposal),
                sssom.STATED,
            )
            if decision and decision.proposal.subject in desk.standing:
                date = decision.at[:10]
                row = row._replace(
                    mapping_justification=sssom.REVIEWED, mapping_date=date, comment=decision.note
                )
            elif decision:
                row = row._replace(
                    mapping_justification=sssom.PROPOSED,
                    confidence=decision.confidence,
                    comment=decision.reason,
                )
            rows[proposal.a, proposal.b] = row
        scheme, base = default_scheme(stated), self.request.base
        moved = [
            row._replace(subject_id=rebase(row.subject_id, scheme, base)) for row in rows.values()
        ]
        content = sssom.sssom_bytes(moved, rebase(f"{scheme}:mappings", scheme, base), prefixes)
        return Export([content], {"mappings": len(rows)})

    def _links(self) -> list[Link]:
        least = self.request.proposed
        return [
            link
            for link in self.desk.links
            if link.stated
            or link.status == "accepted"
            or (least is not None and link.score >= least)
        ]

    def _synonyms(self, as_json: bool) -> Export:
        from termloom.export.search import rule_book
        from termloom.export.solr import solr_bytes, synonyms_set_bytes

        desk, least = self.desk, self.request.proposed
        language = desk.wording.language
        if not any(labels_in(concept, language) for concept in desk.draft.concepts.values()):
            raise RequestError(f'{desk.space} has no labels in "{language}".')
        links = [link for link in self._links() if least is not None and link.score >= least]
        stated = self._stated if desk.source.format == "solr" else None
        book = rule_book(desk, [link for link in links if link.status == "proposed"], stated)
        source = decode(stated.source, stated.name, keep_line_ends=True) if stated else ""
        if as_json:
            content = synonyms_set_bytes(source, book.rules)
        else:
            content = solr_bytes(source, book.rules, book.withheld)
        withheld = [entry._asdict() for entry in book.withheld]
        return Export(
            [content], {"language": language, "rules": len(book.rules), "withheld": withheld}
        )

    def _tables(self, as_workbook: bool) -> Export:
        request = self.request
        if request.changes and request.links:
            raise RequestError("Give --changes or --links, not both.")
        makers = {
            "Concepts": lambda: concept_rows(self._amended),
            "Links": self._link_rows,
            "Changes": lambda: record_rows(
                map(self.desk.wording.row, self.accepted), _CHANGE_COLUMNS
            ),
        }
        names = ["Changes"] if request.changes else ["Links"] if request.links else list(makers)
        sheets = {name: makers[name]() for name in (names if as_workbook else names[:1])}
        content = xlsx_bytes(sheets) if as_workbook else csv_bytes(sheets[names[0]])
        return Export([content], {name.lower(): len(rows) - 1 for name, rows in sheets.items()})

    def _link_rows(self) -> list[Row]:
        def record(link: Link) -> dict[str, Any]:
            a, b = (self.desk.term_text(key, link.language) for key in (link.a, link.b))
            status = "stated" if link.stated and link.status == "proposed" else link.status
            return link._replace(a=a, b=b)._asdict() | {"status": status}

        return record_rows(map(record, self._links()), _LINK_COLUMNS)
