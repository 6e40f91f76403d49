"""Faults with known answers, on which the confidences of the thesaurus audit are fitted.

One concept in fifty is moved under a parent drawn at random. One in a hundred is entered a second
time: under its preferred label or its plural, under the alternative label most like that, or under
one drawn at random. A mapping is right if the two concepts also share a French label, which the
English evidence never compares; that misses some true mappings, so their confidences err low.
"""

import random
from dataclasses import replace

import numpy as np
from rapidfuzz import fuzz

from loaders.records import Concept, Label, Thesaurus, base_language
from termloom.editor.audit.suspects import Suspects
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.labels.spelling import content_words, stem

_MISPLACED, _DUPLICATED = 0.02, 0.01

Pairs = set[tuple[str, str]]


def plant_faults(thesaurus: Thesaurus, seed: int = 0) -> tuple[Thesaurus, Pairs, Pairs]:
    """The faulty thesaurus, each moved concept with its true parent, and the duplicate pairs."""
    chance = random.Random(seed)
    concepts = {concept.uri: concept for concept in thesaurus.concepts}
    live = [c for _, c in sorted(concepts.items()) if not (c.heading or c.deprecated)]
    parents = sorted({uri for c in live for uri in c.broader} & {c.uri for c in live})
    inner = set(parents)
    leaves = [c for c in live if len(c.broader) == 1 and c.uri not in inner]
    moved, duplicates = set(), set()
    for concept in chance.sample(leaves, round(_MISPLACED * len(live))):
        concepts[concept.uri] = replace(concept, broader=[chance.choice(parents)])
        moved.add((concept.uri, concept.broader[0]))

    eligible = [c for c in live if _alternatives(c) and concepts[c.uri] is c]
    for number, concept in enumerate(chance.sample(eligible, round(_DUPLICATED * len(live)))):
        labels = _alternatives(concept)
        alike = max(labels, key=lambda label: fuzz.token_sort_ratio(label.text, concept.label()))
        label = alike if number % 3 else chance.choice(labels)
        if number % 5 == 0:
            label = label._replace(text=concept.label() + chance.choice(["", "s"]))
        elif number % 4:  # else the first concept keeps the label too
            concepts[concept.uri] = replace(
                concept, labels=[x for x in concept.labels if x != label]
            )
        uri = f"{concept.uri}-again"
        broader = concept.broader if number % 2 else [chance.choice(parents)]
        concepts[uri] = Concept(uri, [label._replace(kind="preferred")], broader=broader)
        duplicates |= {(concept.uri, uri), (uri, concept.uri)}
    return replace(thesaurus, concepts=list(concepts.values())), moved, duplicates


def _alternatives(concept: Concept) -> list[Label]:
    alternatives = (label for label in concept.labels if label.kind == "alternative")
    return sorted(label for label in alternatives if base_language(label.language) in ("en", "und"))


def sharing_french(one: Thesaurus, other: Thesaurus) -> Pairs:
    def by_label(thesaurus: Thesaurus) -> dict[frozenset[str], set[str]]:
        found: dict[frozenset[str], set[str]] = {}
        for concept in thesaurus.concepts:
            for label in concept.labels:
                if base_language(label.language) == "fr":
                    stems = frozenset(stem(word, "fr") for word in content_words(label.text, "fr"))
                    found.setdefault(stems, set()).add(concept.uri)
        return found

    ours, theirs = by_label(one), by_label(other)
    return {(a, b) for key in ours.keys() & theirs.keys() for a in ours[key] for b in theirs[key]}


def verdicts(suspects: Suspects, index: LabelIndex, other: LabelIndex, right: Pairs) -> np.ndarray:
    ours, theirs = index.catalogue.uris, other.catalogue.uris
    return np.array([(ours[a], theirs[b]) in right for a, b, *_ in suspects.concepts])
