"""Word-pair scores against the gold sets, and what each kind of evidence adds.

python -m benchmarks.pairs DATA_FOLDER
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.lexicon import PARTS_OF_SPEECH, options, starter_general, unordered_pairs
from benchmarks.measuring import print_markdown
from loaders.pairs.gold import GoldSet, Pairs, read_gold
from termloom.model.pairs.evaluation import evaluate
from termloom.model.pairs.network import LEVELS


def unseen_part(validation: GoldSet, training: list[GoldSet]) -> GoldSet:
    """The pairs that no training file has, in either order."""
    seen = {pair for gold in training for pair in unordered_pairs(gold)}
    kept = [row for row, pair in enumerate(unordered_pairs(validation)) if pair not in seen]
    return validation._replace(
        pairs=Pairs(*([column[row] for row in kept] for column in validation.pairs)),
        truth=[validation.truth[row] for row in kept],
    )


def gold_sets(gold: Path) -> Iterator[tuple[str, str, list[GoldSet]]]:
    """Each row's name and language, and the sets whose figures it is the mean of."""
    for name in ("simlex-999", "simverb-dev", "wordsim-353-sim", "men-dev"):
        yield name, "en", [read_gold(gold / f"{name}.tsv")]
    training, validation = (
        [read_gold(gold / f"antsynnet-{pos}-{split}.tsv") for pos in PARTS_OF_SPEECH]
        for split in ("train", "val")
    )
    yield "antsynnet val, mean", "en", validation
    yield "antsynnet val, unseen pairs", "en", [unseen_part(own, training) for own in validation]
    yield "gre-dev", "en", [read_gold(gold / "gre-dev.tsv")]
    for name in ("multisimlex-fr", "rg-65-fr", "antonyms-fr"):
        yield name, "fr", [read_gold(gold / f"{name}.tsv")]


def main() -> None:
    given = options(__doc__).parse_args()
    general = starter_general(given.data, given.model)
    rows = []
    for name, language, sets in gold_sets(given.data / "gold"):
        results = [evaluate(general, gold, language, by_evidence=True) for gold in sets]
        figures = [
            [result["known"], *result["by_evidence"].values(), result["on_known_items"]]
            for result in results
        ]
        rows.append([name, results[0]["measure"], *(f"{x:.3f}" for x in np.mean(figures, axis=0))])
    levels = [LEVELS[0], *(f"+ {level}" for level in LEVELS[1:])]
    print_markdown(["Set", "Measure", "Known", *levels, "Known items only"], rows)


if __name__ == "__main__":
    main()
