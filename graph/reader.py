"""Records from the graph, sorted, with whatever users have added in Cypher.

An editor's decisions are left out, and what they overruled is put back: they are applied to the
records afterwards.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any, get_args

from graph.shapes import CONCEPT_LINKS, decided_for
from graph.sources import Source
from graph.store import Row, Store, collected
from loaders.records import (
    UNDETERMINED,
    Concept,
    Correspondence,
    Label,
    LabelKind,
    Lexicon,
    Note,
    Opposition,
    OppositionKind,
    Relation,
    Sense,
    Thesaurus,
    Word,
    clean_text,
)

Concepts = tuple[list[Concept], list[Correspondence]]

_CONCEPTS = "MATCH (c:Termloom:Concept) WHERE c.ontology = $name AND c.uri IS NOT NULL"
_SENSES = "MATCH (s:Termloom:Sense) WHERE s.source = $name AND s.id IS NOT NULL"
_UNDECIDED = "coalesce(r.source, '') <> $decided"
_NOT_LEARNED = "NOT coalesce(toStringOrNull(r.source), '') ENDS WITH '#learned'"
_FIELDS = """c {
    .uri, .label, .language, .definition, .notation, .heading, .deprecated, .merged, .schemes,
    .source, .notes, .note_languages, .note_kinds,
    .outside_broader, .outside_related, .outside_replaced_by, .withdrawn
}"""


def read_thesaurus(store: Store, source: Source, known: Concepts | None = None) -> Thesaurus:
    """With the stated oppositions and correspondences of every list that concerns it.

    `known` is what `read_concepts` would give. Oppositions may lie between a glossary's senses, so
    they are always read.
    """
    concepts, correspondences = known or read_concepts(store, source)
    oppositions = _read_oppositions(store, source)
    return Thesaurus(
        source.name, source.title, concepts, oppositions, correspondences, source.format
    )


def read_concepts(store: Store, source: Source) -> Concepts:
    names = {"name": source.name, "decided": decided_for(source.name)}
    rows = collected(store, f"{_CONCEPTS} AND coalesce(c.source, '') <> $decided", _FIELDS, **names)
    concepts = {str(row["uri"]): _concept(row) for row in rows}

    labels = collected(
        store,
        f"""{_CONCEPTS} MATCH (t:Termloom:Term)-[r:LABEL_OF|OVERRULED]->(c)
        WHERE coalesce(r.was, 'LABEL_OF') = 'LABEL_OF' AND {_UNDECIDED}""",
        "[c.uri, coalesce(r.text, t.text, t.key), coalesce(r.language, t.language), r.kind]",
        **names,
    )
    for uri, text, language, kind in labels:
        if text and (concept := concepts.get(uri)):
            known: LabelKind = kind if kind in get_args(LabelKind) else "alternative"
            concept.labels.append(Label(str(text), str(language or UNDETERMINED), known))
    for row in rows:
        _add_typed_in(concepts[str(row["uri"])], row, source)

    links = collected(
        store,
        f"""{_CONCEPTS}
        MATCH (c)-[r:BROADER|RELATED|REPLACED_BY|CORRESPONDS_TO|OVERRULED]->(o:Termloom:Concept)
        WHERE {_UNDECIDED} AND coalesce(r.origin, '') <> 'proposed' AND o.uri IS NOT NULL""",
        "[c.uri, coalesce(r.was, type(r)), o.uri, toFloatOrNull(r.weight)]",
        **names,
    )
    correspondences = set()
    fields = {kind: name for name, kind in CONCEPT_LINKS.items()}
    for uri, kind, other, weight in links:
        if kind == "CORRESPONDS_TO":
            correspondences.add(Correspondence(uri, other, 1.0 if weight is None else weight))
        elif kind in fields and uri in concepts:
            getattr(concepts[uri], fields[kind]).append(other)
            if kind == "RELATED" and other in concepts:
                concepts[other].related.append(uri)

    for concept in concepts.values():
        for name in ("labels", "notes", *CONCEPT_LINKS):
            setattr(concept, name, sorted(set(getattr(concept, name))))
    return [concepts[uri] for uri in sorted(concepts)], sorted(correspondences)


def _concept(row: Row) -> Concept:
    languages = chain(_texts(row["note_languages"]), repeat(UNDETERMINED))
    kinds: Iterable[Any] = chain(_texts(row["note_kinds"]), repeat("definition"))
    return Concept(
        str(row["uri"]),
        notes=list(map(Note, _texts(row["notes"]), languages, kinds)),
        broader=_texts(row["outside_broader"]),
        related=_texts(row["outside_related"]),
        replaced_by=_texts(row["outside_replaced_by"]),
        schemes=_texts(row["schemes"]),
        notation=str(row["notation"] or ""),
        heading=bool(row["heading"]),
        deprecated=bool(row["deprecated"] and not row["merged"]),
    )


def _texts(value: Any) -> list[str]:
    """A list property, which a user may have set to a single value."""
    return [] if value is None else list(map(str, value if isinstance(value, list) else [value]))


def _add_typed_in(concept: Concept, row: Row, source: Source) -> None:
    """In Cypher, the plain properties `label` and `definition` are enough."""
    language = str(row["language"] or source.language or UNDETERMINED)
    concept.notes += [Note(clean_text(text), language) for text in _texts(row["definition"])]
    own_label = row["withdrawn"] or row["source"] != source.name
    if own_label and row["label"] and all(label.kind != "preferred" for label in concept.labels):
        text = clean_text(str(row["label"]))
        concept.labels = [label for label in concept.labels if label.text != text]
        concept.labels.append(Label(text, language))


def _read_oppositions(store: Store, source: Source) -> list[Opposition]:
    """An opposition that names no ontology is its speciality end's; if it has none, it is G's."""
    rows = collected(
        store,
        f"""
        MATCH (a:Termloom)-[r:OPPOSITE_OF|OVERRULED]->(b:Termloom)
        WHERE coalesce(r.was, 'OPPOSITE_OF') = 'OPPOSITE_OF' AND {_UNDECIDED}
          AND coalesce(r.origin, '') <> 'proposed'
        WITH r, a, b, [n IN [a, b] | CASE
            WHEN n:Speciality THEN n.ontology WHEN n:Sense AND n.space <> 'G' THEN n.space
        END] AS spaces
        WITH r, a, b, coalesce(r.ontology, spaces[0], spaces[1]) AS ontology
        WHERE ontology = $name OR (ontology IS NULL AND $general AND NOT (a:Sense AND b:Sense))
        WITH r AS stated, a, b
        WITH stated, [n IN [a, b] | CASE
            WHEN n:Concept THEN n.uri
            WHEN n:Term THEN n.key
            WHEN n.source = n.space THEN n.id
            ELSE head(COLLECT {{
                MATCH (t:Term)-[r:HAS_SENSE]->(n) WHERE {_NOT_LEARNED} RETURN t.key ORDER BY t.key
            }})
        END] AS ends
        WHERE ends[0] IS NOT NULL AND ends[1] IS NOT NULL
        """,
        "ends + [coalesce(stated.kind, ''), coalesce(toString(stated.context), '')]",
        name=source.name,
        decided=decided_for(source.name),
        general=source.kind == "general",
    )
    kinds = get_args(OppositionKind)
    return sorted({Opposition(a, b, k if k in kinds else "global", c) for a, b, k, c in rows})


def read_lexicon(store: Store, source: Source) -> Lexicon:
    """With the words that translations have put on its senses."""
    words, evokes = defaultdict(set), defaultdict(set)
    for id_, *word in collected(
        store,
        f"""{_SENSES} MATCH (t:Termloom:Term)-[r:HAS_SENSE]->(s)
        WHERE t.key IS NOT NULL
          AND {_NOT_LEARNED}""",
        f"""[s.id, coalesce(r.text, t.key), coalesce(t.language, '{UNDETERMINED}'),
        coalesce(r.rank, 1), coalesce(r.frequency, 0)]""",
        name=source.name,
    ):
        words[id_].add(Word(*word))
    for id_, uri, weight in collected(
        store,
        f"""{_SENSES} MATCH (s)-[r:EVOKES]->(c:Termloom:Concept)
        WHERE {_NOT_LEARNED}""",
        "[s.id, c.uri, toFloat(coalesce(r.weight, 1))]",
        name=source.name,
    ):
        evokes[id_].add((uri, weight))
    senses = collected(
        store,
        f"{_SENSES} AND s.withdrawn IS NULL",
        f"""[s.id, coalesce(s.pos, ''), coalesce(s.definition, ''),
        coalesce(s.language, '{UNDETERMINED}'), coalesce(s.examples, ''),
        coalesce(s.domain, '')]""",
        name=source.name,
    )
    relations = collected(
        store,
        f"{_SENSES} MATCH (s)-[r:LINKED_TO|OPPOSITE_OF]->(o:Termloom:Sense) WHERE o.source = $name",
        """[s.id, CASE type(r) WHEN 'OPPOSITE_OF' THEN 'antonym' ELSE coalesce(r.kind, 'also') END,
        o.id, coalesce(r.from_word, ''), coalesce(r.to_word, '')]""",
        name=source.name,
    )
    kind: Any = source.kind
    return Lexicon(
        source.name,
        kind,
        [
            Sense._make([id_, tuple(sorted(words[id_])), *fields, tuple(sorted(evokes[id_]))])
            for id_, *fields in sorted(senses)
        ],
        sorted({Relation(*relation) for relation in relations}),
    )


def concept_uris(store: Store, ontology: str) -> list[str]:
    return collected(store, _CONCEPTS, "c.uri", name=ontology)


def concept_labels(store: Store, ontology: str) -> dict[str, str]:
    return dict(
        collected(store, _CONCEPTS, "[c.uri, toString(coalesce(c.label, ''))]", name=ontology)
    )


def sense_ids(store: Store, source: str) -> list[str]:
    return collected(store, _SENSES, "s.id", name=source)
