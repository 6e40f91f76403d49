"""The correspondences to general concepts that an editor should look at."""

from collections.abc import Iterator, Sequence
from itertools import islice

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
_AT_ONCE = 250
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
    usable = [
        entry for entry in correspondences if draft.live(entry.speciality) and entry.weight > 0
    ]
    strongest = {e.speciality: e for e in sorted(usable, key=lambda e: (e.weight, e.general))}
    sizes = {uri: len(draft.children(uri)) for uri in strongest}
    stated = [entry for entry in usable if entry.origin == "stated"]
    proposed = [e for uri, e in strongest.items() if e.origin != "stated" and sizes[uri]]
    proposed.sort(key=lambda entry: (-sizes[entry.speciality], entry))
    yield from _doubts(general, draft, stated, language)
    yield from islice(_doubts(general, draft, proposed, language), _MOST_PROPOSED)


def _doubts(
    general: General, draft: Draft, entries: Sequence[Correspondence], language: str
) -> Iterator[Suggestion]:
    """Weighed a few at a time, since the first are often enough."""
    model = Logistic.shipped("correspondence")
    for start in range(0, len(entries), _AT_ONCE):
        batch = entries[start : start + _AT_ONCE]
        evidence = CorrespondenceEvidence(general, draft, batch, language)
        chances = model.confidence(evidence.features).tolist()
        support = np.maximum(*evidence.features.values())
        for row, entry in enumerate(batch):
            axes, weights = row_entries(evidence.themes, row)
            if entry.origin == "stated" and axes.size and support[row] < _UNSUPPORTED:
                reason = "stated, but nothing in its name or its children's points there"
            elif entry.origin != "stated" and chances[row] < _DOUBTFUL:
                size = len(draft.children(entry.speciality))
                reason = f"a weak guess from its name; your choice passes down to {size} below it"
            else:
                continue
            heads = (general.axes[axis] for axis in axes[np.argsort(-weights, kind="stable")])
            others = tuple(islice((uri for uri in heads if uri != entry.general), _ALTERNATIVES))
            ends = entry.speciality, entry.general
            proposal = Proposal(draft.original.name, "correspondence", *ends)
            yield Suggestion(proposal, chances[row], reason, others)
