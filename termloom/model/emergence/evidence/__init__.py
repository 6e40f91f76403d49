"""Everything that is known about pairs of terms, as named columns of numbers.

No measure depends on the order within a pair, nor on which other pairs are weighed with it.
"""

from termloom.model.emergence.evidence.form import form, place
from termloom.model.emergence.evidence.pairs import Pairs
from termloom.model.emergence.evidence.parts import additions, echoes, exchanges
from termloom.model.emergence.evidence.wholes import definitions, guests, senses
from termloom.model.emergence.scoring import Measures

_SAME_USE = 0.6


def evidence(pairs: Pairs) -> Measures:
    if not pairs.ends:
        return {}
    measures: Measures = {}
    for source in place, form, exchanges, additions, echoes, senses, guests, definitions:
        measures |= source(pairs)
    # Two concepts are presumed to differ, unless their names nearly always mean the same.
    usual = (measures["whole_synset"] > _SAME_USE) | (measures["same_wording"] > 0)
    measures["two_concepts"] &= ~(usual & measures["same_sense"] & (measures["alternatives"] == 0))
    return measures
