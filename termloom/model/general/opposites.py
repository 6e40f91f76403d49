"""The oppositions of G, with their kinds: those that the user states, and those proposed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from loaders.records import Opposition, OppositionKind, SenseId
from termloom.model.general.contrasts import contrasted_terms
from termloom.model.general.model import General, Opposed
from termloom.model.text.grammar import grammar
from vectors.conceptual.antonymy import ANY_CONTEXT
from vectors.conceptual.rows import (
    row_entries,
)

_GRADED_SCALE = 10  # similar adjectives, of the two senses together
_GRADED_DOMAINS = {
    "noun.attribute",
    "noun.feeling",
    "noun.phenomenon",
    "noun.state",
    "verb.emotion",
}


def opposition_kind(general: General, sense_a: int, sense_b: int, negated: bool) -> OppositionKind:
    """Complementary if one side negates the other, scalar if both are graded, and else dual.

    An adjective is taken as graded if the dictionary gives it others of the same scale.
    """
    if negated:
        return "complementary"
    senses = [sense_a, sense_b]
    if set(general.sense_pos[senses]) <= {"a", "r"}:
        if general.sense_is_kernel[senses].any() or "r" in general.sense_pos[senses]:
            return "scalar"
        alike, antonyms = (
            np.array([row_entries(general.relation(kind), sense)[0].size for sense in senses])
            for kind in ("similar", "antonym")
        )
        # A sense with no antonym of its own is itself a degree on another's scale.
        graded = (alike + _GRADED_SCALE / 2 * (antonyms == 0)).sum() >= _GRADED_SCALE
        return "scalar" if graded else "complementary"
    graded = any(general.sense_domains[sense] in _GRADED_DOMAINS for sense in senses)
    return "scalar" if graded else "dual"


def _proposed_oppositions(general: General, axes: csr_array) -> Iterator[Opposed]:
    """Each pair of `axes` once, with the kind that the concepts' labels suggest."""
    language = max(general.languages, key=lambda name: np.ptp(general.languages[name]), default="")
    negations = contrasted_terms(general, "emergent")
    for a, b in sorted(np.transpose(sparse.triu(axes).nonzero()).tolist()):
        labels = [general.axis_labels[axis].lower() for axis in (a, b)]
        terms = [general.term_row(label, language) for label in labels]
        negated = any(
            label.startswith(grammar(language).negative_prefixes) and other[:5] in label[1:]
            for label, other in (labels, labels[::-1])
        )
        kind: OppositionKind = "complementary" if negated else "dual"
        if min(terms) >= 0:
            first, second = [
                _sense_on_axis(general, term, axis)
                for term, axis in zip(terms, (a, b), strict=True)
            ]
            kind = opposition_kind(general, first, second, negated or negations[*terms] > 0.5)
        yield Opposed(a, b, kind, ANY_CONTEXT, "proposed")


def _sense_on_axis(general: General, term: int, axis: int) -> int:
    senses = general.senses_of(term)
    return int(senses[general.sense_vectors[senses][:, [axis]].toarray().argmax()])


def with_oppositions(
    general: General, stated: Iterable[Opposition], proposed: csr_array
) -> General:
    """Add the oppositions that the user states, and those `proposed` for the other concepts."""
    from termloom.model.text.analysis import analyse  # which imports this package

    stated = sorted({entry for entry in stated if entry.origin == "stated"})
    contexts = sorted({entry.context for entry in stated} - {""})
    axes: set[Opposed] = set()
    terms: set[Opposed] = set()
    for a, b, kind, context, _ in stated:
        row = contexts.index(context) if context else ANY_CONTEXT
        for ends, find in ((axes, _axes_named), (terms, _terms_named)):
            ends |= {
                Opposed(min(x, y), max(x, y), kind, row, "stated")
                for x, group in find(general, a)
                for y, other_group in find(general, b)
                if x != y and group == other_group
            }
    settled = {end for entry in axes if entry.context == ANY_CONTEXT for end in entry.ends}
    axes |= {e for e in _proposed_oppositions(general, proposed) if settled.isdisjoint(e.ends)}
    general = replace(general, axis_oppositions=sorted(axes), term_oppositions=sorted(terms))

    def vector(context: str) -> csr_array:
        if (concept := general.concept_uris.find(context)) >= 0:
            return general.concept_vectors[[concept]]
        readings = (analyse(general, [context], language) for language in general.languages)
        return next((found for found in readings if found.nnz), csr_array((1, len(general.axes))))

    if contexts:
        general.opposition_contexts = sparse.vstack(list(map(vector, contexts)), format="csr")
    return general


def _axes_named(general: General, end: str) -> list[tuple[int, str]]:
    """The axis with this URI or label."""
    if (axis := general.axes.find(end)) >= 0:
        return [(axis, "")]
    wanted = end.lower()
    return [(axis, "") for axis, label in enumerate(general.axis_labels) if label.lower() == wanted]


def _terms_named(general: General, end: str) -> list[tuple[int, str]]:
    """The terms, with their languages, that are written so or are the words of a sense's id."""
    if (axis := general.axes.find(end)) >= 0:
        end = general.axis_labels[axis]
    rows = [(general.term_row(end, language), language) for language in general.languages]
    for source in general.sources:
        if (sense := general.sense_row(SenseId(source, end))) >= 0:
            rows += [
                (int(term), language)
                for language in general.languages
                for term in general.words_of(sense, language)
            ]
    return [(row, language) for row, language in rows if row >= 0]
