"""Everything that is known about pairs of terms, as named columns of numbers.

No measure depends on the order within a pair, nor on which other pairs are weighed with it.
"""

import numpy as np

from termloom.model.emergence.evidence.exchanges import exchanged, exchanged_elsewhere
from termloom.model.emergence.evidence.form import place, spelling
from termloom.model.emergence.evidence.pairs import Pairs
from termloom.model.emergence.evidence.wholes import definitions, guests, senses, vectors
from termloom.model.emergence.evidence.words import additions, echoes
from termloom.model.emergence.scoring import Measures

_SAME_USE = 0.6
_DECIMALS = 4


def evidence(pairs: Pairs) -> Measures:
    if not pairs.ends:
        return {}
    measures: Measures = {}
    for source in (
        place,
        spelling,
        exchanged,
        exchanged_elsewhere,
        additions,
        echoes,
        vectors,
        senses,
        guests,
        definitions,
    ):
        measures |= source(pairs)
    # Two concepts are presumed to differ, unless their names nearly always mean the same.
    usual = (measures["whole_synset"] > _SAME_USE) | (measures["same_wording"] > 0)
    measures["two_concepts"] &= ~(usual & measures["same_sense"] & (measures["alternatives"] == 0))
    # Else a tree learns to split on whether a vector's cosine with itself is rounded up or down.
    return {
        name: values.round(_DECIMALS).astype(np.float32) if values.dtype.kind == "f" else values
        for name, values in measures.items()
    }
