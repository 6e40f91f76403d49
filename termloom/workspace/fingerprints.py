"""Digests of records and of code, by which a rebuild knows what it need not do again."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from loaders.records import Concept, Lexicon, Thesaurus

_ROOT = Path(__file__).parents[2]
_GENERAL = (
    *("vectors/conceptual", "termloom/model/arrays.py"),
    *("termloom/model/general", "termloom/model/text", "loaders/records.py"),
    # These decide what is written of a model.
    *("termloom/building/proposals.py", "termloom/building/stored_vectors.py"),
    "graph/writing/vector_tables.py",
)
_CODE = {
    "general": _GENERAL,
    "speciality": (
        *(*_GENERAL, "termloom/model/speciality", "loaders/labels.py"),
        *(f"termloom/model/{name}.py" for name in ("codes", "columns", "cross_references", "memo")),
    ),
    "links": ("termloom/model", "vectors/conceptual", "termloom/decisions"),
    "reading": ("graph/reader.py", "loaders/records.py", "termloom/workspace/snapshots.py"),
    "editor": ("termloom/editor", "loaders/labels.py", "vectors/distributional/grams.py"),
    "suggestions": ("termloom/review/suggestions", "termloom/editor"),
    "starter": (
        *_GENERAL,
        *("loaders/thesaurus/roget.py", "loaders/lexicon/wordnet.py"),
        *("graph/shapes.py", "graph/writing/bulk.py", "graph/server/jars.tsv"),
    ),
}


def digest(*values: Any) -> str:
    """Thesauri and lexicons count by what they say, in whatever order they say it."""
    text = json.dumps(values, default=_canonical, check_circular=False)
    return hashlib.sha256(text.encode()).hexdigest()[:20]


@cache
def code_digest(stage: str) -> str:
    """Changes with the code and fitted numbers of a stage, so that an upgrade learns afresh."""
    checksum = hashlib.sha256()
    for path in (_ROOT / name for name in _CODE[stage]):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and file.parent.name != "__pycache__":
                checksum.update(file.read_bytes())
    return checksum.hexdigest()[:8]


def inputs_of(key: str) -> str:
    """A model's key is a digest of its inputs, then one of the code that learned it."""
    return key.partition("-")[0]


def model_key(key: str, stage: str) -> str:
    """A digest of inputs, or the key of an earlier version of termloom, as this version's key."""
    return f"{inputs_of(key)}-{code_digest(stage)}"


def _canonical(record: Any) -> Any:
    if isinstance(record, Concept):
        lists: Any = record.labels, record.notes, record.broader, record.related, record.replaced_by
        flags = record.notation, record.heading, record.deprecated
        return record.uri, flags, [sorted(set(items)) for items in (*lists, record.schemes)]
    if isinstance(record, Thesaurus):
        concepts = sorted(record.concepts, key=lambda concept: concept.uri)
        return record.name, concepts, sorted(record.oppositions), sorted(record.correspondences)
    if isinstance(record, Lexicon):
        senses = [
            (s.id, sorted(s.words), s.pos, s.definition and (s.definition, s.language), *s[5:])
            for s in sorted(record.senses)
        ]
        return record.name, record.kind, senses, sorted(set(record.relations))
    raise TypeError(f"{type(record).__name__} has no digest")
