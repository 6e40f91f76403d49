"""What a corpus build is asked to do."""

from dataclasses import dataclass, field
from typing import Literal

Weight = Literal["pmi", "t-test", "tf-idf"]
Measure = Literal["cosine", "jaccard", "jaccard-dagger", "dice", "dice-dagger", "lin", "ehlert"]

NEIGHBOURS = 100


@dataclass(frozen=True)
class Ranked:
    """The default method: several views of each pair of words, weighed by a small network."""

    spelling: bool = True
    ranker: bool = True


@dataclass(frozen=True)
class Ferret:
    """The method of Ferret (2010). The defaults are the paper's best setting."""

    weight: Weight = "pmi"
    measure: Measure = "cosine"
    window: int = 1
    threshold: int = 1
    bootstrap: bool = False
    # σ and τ of the bootstrapping, which the paper does not give.
    min_similarity: float = 0.0
    min_weight: float = 0.0


@dataclass(frozen=True)
class Settings:
    method: Ranked | Ferret = field(default_factory=Ranked)
    language: str | None = None  # None: whichever the text is in
    parts_of_speech: str = "n"
    min_count: int | None = None  # None: by the size of the text
    dictionary_only: bool = False
