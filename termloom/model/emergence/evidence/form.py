"""What the thesaurus's structure and the terms' spelling say of a pair."""

from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from loaders.labels import abbreviates
from termloom.model.emergence.evidence.pairs import Pairs, tabulated
from termloom.model.emergence.scoring import Measures
from termloom.model.emergence.terms.terminology import ALTERNATIVE, Entry
from termloom.model.emergence.terms.wording import NEGATION, Contrast, letters


class _Form(NamedTuple):
    same_letters: bool
    same_wording: bool
    same_bag: bool
    acronym: bool
    short_form: bool
    spelling: float
    shared_words: int
    fewer_words: int
    more_words: int
    reordered: bool
    other_head: bool
    compound: bool  # one ends with the other, as a narrower term does
    negated: bool
    coordinated: int
    numbered: bool
    added_head: bool
    name_is_longer: bool


def place(pairs: Pairs) -> Measures:
    profiles, ends = pairs.profiles, np.array([pairs.a, pairs.b])
    meanings = profiles.table.meaning[ends]
    ties = profiles.meanings.ties(*meanings)
    return {
        "same_meaning": ties == "same",
        "two_concepts": (ties != "same") & profiles.meanings.are_concepts[meanings].all(axis=0),
        "ancestor": ties == "ancestor",
        "related": ties == "related",
        "sibling": ties == "sibling",
        "alternatives": (profiles.table.rank[ends] == ALTERNATIVE).sum(axis=0),
        # A concept with many labels has had narrower terms posted up to it.
        "labels": profiles.terminology.label_counts(meanings).max(axis=0),
        "general_word": profiles.table.is_guest[ends].any(axis=0),
    }


def spelling(pairs: Pairs) -> Measures:
    rows = [_form(a, b, found) for (a, b), found in zip(pairs.ends, pairs.contrasts, strict=True)]
    return tabulated(_Form, rows)


def _form(a: Entry, b: Entry, found: Contrast) -> _Form:
    left, right, shared, reordered = found
    x, y = letters(a.wording), letters(b.wording)
    short, long = (a, b) if (len(x), a.key) < (len(y), b.key) else (b, a)
    return _Form(
        same_letters=x == y,
        same_wording=a.wording == b.wording,
        same_bag=reordered and not (left or right),
        acronym=short.text[:2].isupper() and not shared and abbreviates(short.text, long.text),
        short_form=short.text.isupper() or len(short.text) < 3,
        spelling=fuzz.ratio(x, y) / 100,
        shared_words=len(shared),
        fewer_words=min(len(left), len(right)),
        more_words=max(len(left), len(right)),
        reordered=reordered,
        other_head=a.wording[-1] != b.wording[-1],
        compound=x != y and (x.endswith(y) or y.endswith(x)),
        negated=left + right == (NEGATION,),
        coordinated=("and" in left) + ("and" in right),
        numbered=any(map(str.isdigit, "".join(left + right))),
        added_head=long.wording[-1] in found.added,
        name_is_longer=bool(found.added) and long.rank < short.rank,
    )
