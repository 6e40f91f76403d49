"""The correspondences to general concepts that an editor should look at."""

from collections.abc import Iterator, Sequence

import numpy as np

from graph.decisions import Proposal, Suggestion
from loaders.labels import search_forms
from loaders.records import Correspondence
from termloom.decisions.draft import Draft
from termloom.model.general import General
from termloom.model.text.analysis import analyse
from termloom.review.suggestions.confidence import Logistic
from vectors.conceptual.operators import dot, normalise, normed_sum
from vectors.conceptual.rows import adjacency, row_entries

_DOUBTFUL = 0.5
_UNSUPPORTED = 0.05
_MOST_PROPOSED = 50
_ALTERNATIVES = 4


class CorrespondenceEvidence:
    """How near each general concept is to the name of its speciality concept and its children's."""

    def __init__(
        self, general: General, draft: Draft, entries: Sequence[Correspondence], language: str
    ) -> None:
        families = [[draft.concepts[e.speciality], *draft.children(e.speciality)] for e in entries]
        names = [[search_forms(c.label(language), c.notation)[0].text for c in f] for f in families]
        rows = {name: row for row, name in enumerate(sorted({n for ns in names for n in ns}))}
        vectors = analyse(general, list(rows), language, nominal=True)
        own = vectors[[rows[family[0]] for family in names]]
        members = [(i, rows[name]) for i, family in enumerate(names) for name in family]
        around = normalise(adjacency(members, (len(entries), len(rows))) @ vectors)
        targets = general.concept_vectors[[general.concept_uris.find(e.general) for e in entries]]
        self.themes = normed_sum(own, around)
        self.features = {"name": dot(own, targets), "family": dot(around, targets)}


def doubtful_correspondences(
    general: General, draft: Draft, correspondences: Sequence[Correspondence], language: str
) -> Iterator[Suggestion]:
    """Stated ones that the words do not bear out, and shaky proposals for the largest branches.

    A stated correspondence passes down its branch, so those are where a verdict does most.
    """
    if not (entries := _worth_weighing(draft, correspondences)):
        return
    evidence = CorrespondenceEvidence(general, draft, entries, language)
    chances = Logistic.shipped("correspondence").confidence(evidence.features)
    support = np.maximum(*evidence.features.values())
    readable = np.diff(evidence.themes.indptr) > 0
    sizes = [len(draft.children(entry.speciality)) for entry in entries]

    stated = np.array([entry.origin == "stated" for entry in entries])
    shaky = np.flatnonzero(~stated & (chances < _DOUBTFUL)).tolist()
    shaky.sort(key=lambda row: (-sizes[row], entries[row]))
    unsupported = np.flatnonzero(stated & readable & (support < _UNSUPPORTED)).tolist()
    for row in [*unsupported, *shaky[:_MOST_PROPOSED]]:
        entry = entries[row]
        axes, weights = row_entries(evidence.themes, row)
        others = [general.axes[axis] for axis in axes[np.argsort(-weights, kind="stable")]]
        reason = (
            "stated, but nothing in its name or its children's points there"
            if stated[row]
            else f"a weak guess from its name; your choice passes down to {sizes[row]} below it"
        )
        yield Suggestion(
            Proposal(draft.original.name, "correspondence", entry.speciality, entry.general),
            float(chances[row]),
            reason,
            tuple([uri for uri in others if uri != entry.general][:_ALTERNATIVES]),
        )


def _worth_weighing(draft: Draft, entries: Sequence[Correspondence]) -> list[Correspondence]:
    """All that are stated, and the strongest proposal for each concept that has children."""
    usable = [entry for entry in entries if draft.live(entry.speciality) and entry.weight > 0]
    strongest = {e.speciality: e for e in sorted(usable, key=lambda e: (e.weight, e.general))}
    return [entry for entry in usable if entry.origin == "stated"] + [
        entry
        for uri, entry in strongest.items()
        if entry.origin != "stated" and draft.children(uri)
    ]
