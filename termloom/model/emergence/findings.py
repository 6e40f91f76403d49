"""Links between entries, and how they become the links that are stored."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from loaders.records import Link, OppositionKind, SenseId
from termloom.model.columns import tabulate
from termloom.model.emergence.evidence.pairs import as_pairs
from termloom.model.emergence.scoring import Relation
from termloom.model.emergence.terms.dictionary import rows_of
from termloom.model.emergence.terms.meanings import OUTSIDE
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.terminology import ALTERNATIVE
from vectors.conceptual.operators import angle
from vectors.conceptual.rows import keep_strongest, row_entries, row_sizes, strongest_columns

_BECAUSE = 3
_STRADDLED = 0.01


class Finding(NamedTuple):
    relation: Relation
    a: int  # entries of the profiles
    b: int
    score: float
    reason: str
    stated: bool
    kind: OppositionKind | Literal[""] = ""
    context: str = ""  # besides that of its ends

    @property
    def ends(self) -> tuple[int, int]:
        return self.a, self.b

    def other_end(self, end: int) -> int:
        return self.b if end == self.a else self.a


def to_links(profiles: Profiles, findings: Sequence[Finding]) -> list[Link]:
    """One link for each finding, in the same order."""
    terminology, entries = profiles.terminology, profiles.entries
    a, b = as_pairs(finding.ends for finding in findings).T
    angles = _angles(profiles, a, b)
    because = _because(profiles, a, b, tabulate(bool, (f.relation == "antonym" for f in findings)))
    links = []
    for finding, distance, concepts in zip(findings, angles.tolist(), because, strict=True):
        first, second = sorted(finding.ends, key=lambda number: entries[number].key)
        # An alternative label of several concepts is the synonym of each in turn, but its opposite
        # does not depend on them.
        contexts = [
            profiles.context(end)
            for end in finding.ends
            if finding.relation == "synonym"
            or entries[end].rank != ALTERNATIVE
            or entries[end].qualifier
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
                finding.kind or None,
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
                stated.add(_claim(link))
    kept = []
    for link in best.values():
        anywhere = best.get((link.language, link.a, link.b, ""), link)
        if anywhere is link or anywhere.relation != link.relation or link.stated > anywhere.stated:
            kept.append(link._replace(stated=_claim(link) in stated))
    return sorted(kept)


def _claim(link: Link) -> tuple[str, str, str, str]:
    return link.relation, link.language, link.a, link.b


def _sureness(link: Link) -> tuple:
    """The order is total, so that the choice never depends on the order of the findings."""
    details = link.angle, link.sense_a, link.sense_b, link.because, link.reason, link.kind or ""
    return -link.score, link.relation, not link.stated, details


def _sense(profiles: Profiles, number: int) -> SenseId:
    source = profiles.entries[number].source
    if source != OUTSIDE:
        return profiles.terminology.speciality.senses[source]
    sense = profiles.table.sense[number]
    return profiles.general.senses[sense] if sense >= 0 else SenseId("", "")


def _angles(profiles: Profiles, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """In GS between two senses; in G to a general word, or between two labels of one sense."""
    sources = profiles.table.source
    vectors = profiles.terminology.speciality.sense_vectors
    angles = angle(profiles.table.theme[a], profiles.table.theme[b])
    inside = np.minimum(sources[a], sources[b]) >= 0
    apart = inside & (sources[a] != sources[b])
    angles[apart] = angle(vectors[sources[a[apart]]], vectors[sources[b[apart]]])
    worded = row_sizes(profiles.table.words) > 0
    together = inside & ~apart & worded[a] & worded[b]
    angles[together] = angle(profiles.table.words[a[together]], profiles.table.words[b[together]])
    return angles


def _because(
    profiles: Profiles, a: np.ndarray, b: np.ndarray, opposed: np.ndarray
) -> list[tuple[str, ...]]:
    """The general concepts that both ends evoke most, after any opposed pair that they straddle."""
    general = profiles.general
    x, y = profiles.table.theme[a], profiles.table.theme[b]
    axes = profiles.dictionary.opposed_axes
    # What one end has and the other lacks.
    ahead = rows_of(csr_array(x - y), np.where(opposed, np.arange(len(a)), -1))
    straddled = keep_strongest(ahead.maximum(0).multiply((-ahead).maximum(0) @ axes), 1)
    labels, because = general.axis_labels.decoded, []
    for row, chosen in enumerate(strongest_columns(x.multiply(y), _BECAUSE)):
        for axis, strength in zip(*row_entries(straddled, row), strict=True):
            if strength > _STRADDLED:
                others = row_entries(axes, axis)[0]
                lead = dict(zip(*row_entries(ahead, row), strict=True))
                chosen[:0] = axis, min(others, key=lambda other: lead.get(other, 0))
        because.append(tuple(dict.fromkeys(labels[axis] for axis in chosen))[:_BECAUSE])
    return because
