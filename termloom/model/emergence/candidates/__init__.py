"""The pairs of terms that are worth weighing. Each term proposes a bounded number of them."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from termloom.model.emergence.candidates.general_words import general_words
from termloom.model.emergence.candidates.neighbours import newcomers
from termloom.model.emergence.candidates.screening import screened
from termloom.model.emergence.candidates.spelling import Lookalikes, spelt_alike
from termloom.model.emergence.candidates.structure import alternatives, labels
from termloom.model.emergence.candidates.substitutions import Substitutions
from termloom.model.emergence.evidence.pairs import as_pairs, distinct
from termloom.model.emergence.terms.profiles import Profiles


def candidate_pairs(profiles: Profiles, near: Iterable[tuple[str, str]] = ()) -> np.ndarray:
    """Distinct pairs of entries, two to a row. `near` has pairs of keys that a corpus suggests."""
    terminology = profiles.terminology
    pairs = [
        Lookalikes(profiles).of(np.arange(terminology.size)),
        Substitutions(profiles).among_all(),
        as_pairs(
            pair for a, b in near for pair in product(terminology.keyed(a), terminology.keyed(b))
        ),
    ]
    if not profiles.speller.has_lexicon:
        # With no lexicon, spelling is the only evidence.
        return distinct(profiles, [*pairs, spelt_alike(profiles, labels(terminology))])
    pairs += [labels(terminology), alternatives(terminology), newcomers(profiles)]
    kept = screened(profiles, distinct(profiles, pairs))
    return distinct(profiles, [kept, general_words(profiles)])
