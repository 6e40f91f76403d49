"""Mappings as SSSOM/TSV: a YAML header in comments, then one mapping a row."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, Triple

from graph.decisions import Proposal
from loaders.files.rdf import SKOS
from termloom.export.release import Release
from termloom.export.request import Export
from termloom.export.statements import default_scheme, mapping_property, rebase
from termloom.review.desk import Desk
from termloom.sheets import guarded

_REVIEWED = "semapv:ManualMappingCuration"
_STATED = "semapv:UnspecifiedMatching"
_PROPOSED = "semapv:SemanticSimilarityThresholdMatching"

_BUILT_IN = {"skos": SKOS, "semapv": "https://w3id.org/semapv/vocab/"}
_RESERVED = {"owl", "rdf", "rdfs", "sssom", "xsd", "linkml", *_BUILT_IN}
_NO_LICENCE = "https://w3id.org/sssom/license/unspecified"
# An OBO identifier's prefix ends at its underscore.
_NAMESPACE = re.compile(r".*/obo/[A-Za-z]+_|.*[/#:](?=.)")


class _Row(NamedTuple):
    subject_id: str
    subject_label: str
    predicate_id: str
    object_id: str
    object_label: str
    mapping_justification: str = _STATED
    confidence: float | None = None
    mapping_date: str = ""
    comment: str = ""


def export(release: Release) -> Export:
    stated, statements, prefixes = release.stated
    found = [*_stated_rows(release.desk, statements), *_decided_rows(release)]
    latest = {(row.subject_id, row.object_id): row for row in found}
    scheme, base = default_scheme(stated), release.request.base
    rows = [
        row._replace(subject_id=rebase(row.subject_id, scheme, base)) for row in latest.values()
    ]
    content = _sssom_bytes(rows, rebase(f"{scheme}:mappings", scheme, base), prefixes)
    return Export([content], {"mappings": len(rows)})


def _stated_rows(desk: Desk, statements: Sequence[Triple]) -> Iterator[_Row]:
    for statement in statements:
        predicate = statement.predicate.value
        if predicate.endswith("Match") and predicate.startswith(SKOS):
            own, other = statement.subject, statement.object
            concept = desk.draft.concepts.get(own.value) if isinstance(own, NamedNode) else None
            if concept and isinstance(other, NamedNode):
                yield _Row(concept.uri, concept.label(desk.language), predicate, other.value, "")


def _decided_rows(release: Release) -> Iterator[_Row]:
    wording = release.desk.wording

    def row(mapping: Proposal, **provenance: Any) -> _Row:
        subject, target = wording.subject(mapping), wording.target(mapping)
        return _Row(mapping.a, subject, mapping_property(mapping), mapping.b, target, **provenance)

    for found in release.unreviewed("mappings"):
        yield row(
            found.proposal,
            mapping_justification=_PROPOSED,
            confidence=found.confidence,
            comment=found.reason,
        )
    for mapping, decision in release.mappings():
        if decision:
            yield row(
                mapping,
                mapping_justification=_REVIEWED,
                mapping_date=decision.at.partition("T")[0],
                comment=decision.note,
            )
        else:
            yield row(mapping)


def _sssom_bytes(rows: Sequence[_Row], set_id: str, prefixes: Mapping[str, str]) -> bytes:
    """`rows` hold whole URIs. `prefixes` are those of the thesaurus's file, used where they fit."""
    names = {namespace: prefix for prefix, namespace in _BUILT_IN.items()}

    def curie(uri: str) -> str:
        namespace = match[0] if (match := _NAMESPACE.match(uri)) else uri
        if namespace not in names:
            names[namespace] = _prefix_for(namespace, prefixes, {*_RESERVED, *names.values()})
        return f"{names[namespace]}:{uri.removeprefix(namespace)}"

    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    writer.writerow(_Row._fields)
    for row in sorted(rows, key=lambda row: (row.subject_id, row.predicate_id, row.object_id)):
        ids: dict[str, Any] = {
            name: curie(getattr(row, name)) for name in row._fields if name.endswith("_id")
        }
        writer.writerow(map(guarded, row._replace(**ids, comment=" ".join(row.comment.split()))))

    # A JSON string is a YAML string too.
    header = [
        "curie_map:",
        *sorted(f"  {json.dumps(name)}: {json.dumps(uri)}" for uri, name in names.items()),
        f"mapping_set_id: {json.dumps(set_id)}",
        f"license: {_NO_LICENCE}",
        "mapping_tool: termloom",
    ]
    return ("".join(f"#{line}\n" for line in header) + table.getvalue()).encode()


def _prefix_for(namespace: str, declared: Mapping[str, str], taken: set[str]) -> str:
    """The file's own prefix, else the namespace's last word, numbered if that is taken."""
    words = re.findall(r"[A-Za-z][A-Za-z0-9]*", namespace)
    own = [prefix for prefix, uri in declared.items() if uri == namespace and prefix]
    stem = prefix = min(own, default=words[-1] if words else "ns")
    number = 1
    while prefix in taken:
        number += 1
        prefix = f"{stem}{number}"
    return prefix
