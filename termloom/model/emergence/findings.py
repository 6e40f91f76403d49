"""Links between entries, and how they become the links that are stored."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from loaders.records import Link, OppositionKind, SenseId
from termloom.model.emergence.dictionary import rows_of
from termloom.model.emergence.profiles import OUTSIDE, Profiles
from termloom.model.emergence.scoring import Relation
from vectors.conceptual.operators import angle
from vectors.conceptual.rows import keep_strongest, row_entries

_BECAUSE = 3


class Finding(NamedTuple):
    relation: Relation
    a: int  # entries of the profiles
    b: int
    score: float
    reason: str
    stated: bool
    kind: OppositionKind | None = None
    context: str = ""  # besides that of its ends


def to_links(profiles: Profiles, findings: Sequence[Finding]) -> list[Link]:
    """One link for each finding, in the same order."""
    terminology, entries = profiles.terminology, profiles.entries
    a, b = (np.array([finding[end] for finding in findings], np.int64) for end in (1, 2))
    angles = _angles(profiles, a, b)
    because = _because(profiles, a, b, np.array([f.relation == "antonym" for f in findings]))
    links = []
    for finding, distance, concepts in zip(findings, angles.tolist(), because, strict=True):
        first, second = sorted((finding.a, finding.b), key=lambda number: entries[number].key)
        # An alternative label of several concepts is the synonym of each in turn, but its opposite
        # does not depend on them.
        contexts = [
            terminology.context(entry)
            for entry in (entries[first], entries[second])
            if finding.relation == "synonym" or entry.rank < 2 or entry.qualifier
        ]
        links.append(
            Link(
                finding.relation,
                entries[first].key,
                entries[second].key,
                terminology.language,
                terminology.speciality.name,
                finding.context or ", ".join(sorted(set(contexts) - {""})),
                round(finding.score, 3),
                round(distance, 3),
                _sense(profiles, first),
                _sense(profiles, second),
                concepts,
                finding.reason,
                finding.stated,
                finding.kind,
            )
        )
    return links


def one_per_pair(links: Iterable[Link]) -> list[Link]:
    """The surest link of each pair and context, sorted. It is stated if any of them is.

    A link that holds anywhere is not repeated for a context, unless a source states it there.
    """
    best: dict[tuple[str, str, str, str], Link] = {}
    stated = set()
    for link in sorted(links, key=_sureness):
        if link.a.lower() != link.b.lower():
            best.setdefault((link.language, link.a, link.b, link.context), link)
            if link.stated:
                stated.add((link.relation, link.language, link.a, link.b))
    kept = []
    for link in best.values():
        anywhere = best.get((link.language, link.a, link.b, ""), link)
        if anywhere is link or anywhere.relation != link.relation or link.stated > anywhere.stated:
            kept.append(link._replace(stated=link[:1] + link[3:4] + link[1:3] in stated))
    return sorted(kept, key=lambda link: link[:6])


def _sureness(link: Link) -> tuple:
    return -link.score, link.relation, not link.stated, link[7:12], link.kind or ""


def _sense(profiles: Profiles, number: int) -> SenseId:
    source = profiles.entries[number].source
    if source != OUTSIDE:
        return profiles.terminology.speciality.senses[source]
    sense = profiles.anchors.sense[number]
    return profiles.general.senses[sense] if sense >= 0 else SenseId("", "")


def _angles(profiles: Profiles, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """In GS between two senses; in G to a general word, or between two labels of one sense."""
    sources = np.array([entry.source for entry in profiles.entries], dtype=np.int64)
    vectors = profiles.terminology.speciality.sense_vectors
    angles = angle(profiles.themes[a], profiles.themes[b])
    inside = np.minimum(sources[a], sources[b]) >= 0
    apart = inside & (sources[a] != sources[b])
    angles[apart] = angle(vectors[sources[a[apart]]], vectors[sources[b[apart]]])
    worded = np.diff(profiles.words.indptr) > 0
    together = inside & ~apart & worded[a] & worded[b]
    angles[together] = angle(profiles.words[a[together]], profiles.words[b[together]])
    return angles


def _because(
    profiles: Profiles, a: np.ndarray, b: np.ndarray, opposed: np.ndarray
) -> list[tuple[str, ...]]:
    """The general concepts that both ends evoke most, after any opposed pair that they straddle."""
    general = profiles.general
    x, y = profiles.themes[a], profiles.themes[b]
    shared = keep_strongest(x.multiply(y), _BECAUSE)
    axes = profiles.dictionary.opposed_axes
    # What one end has and the other lacks.
    ahead = rows_of(csr_array(x - y), np.where(opposed, np.arange(len(a)), -1))
    straddled = keep_strongest(ahead.maximum(0).multiply((-ahead).maximum(0) @ axes), 1)
    labels, because = general.axis_labels.decoded, []
    for row in range(len(a)):
        concepts, weights = row_entries(shared, row)
        chosen = concepts[np.argsort(-weights, kind="stable")].tolist()
        for axis, strength in zip(*row_entries(straddled, row), strict=True):
            if strength > 0.01:
                others = row_entries(axes, axis)[0]
                lead = dict(zip(*row_entries(ahead, row), strict=True))
                chosen[:0] = axis, min(others, key=lambda other: lead.get(other, 0))
        because.append(tuple(dict.fromkeys(labels[axis] for axis in chosen))[:_BECAUSE])
    return because
