"""Synonymy and antonymy between general words.

`texts` are read as `readings`, pairs of those are measured (`evidence`), and `scoring` applies the
fitted `network` to the measures. `lookup` and `lexicon_links` choose pairs to score and make
`links` of the best; `evaluation` compares scores with gold sets.
"""

from termloom.model.pairs.lexicon_links import general_links
from termloom.model.pairs.scoring import score_pairs

__all__ = ["general_links", "score_pairs"]
