"""What each departure from the paper's learning and antonymy is worth.

python -m benchmarks.learning_recipe DATA_FOLDER
"""

from contextlib import ExitStack
from unittest.mock import patch

import numpy as np
from scipy.sparse import csr_array
from sklearn.metrics import roc_auc_score

from benchmarks.lexicon import PARTS_OF_SPEECH, options
from benchmarks.measuring import print_markdown
from loaders.pairs.gold import GoldSet, read_gold
from termloom.building.starter import read_starter
from termloom.model.general import General
from termloom.model.general import learning as general_learning
from termloom.model.pairs import score_pairs
from termloom.model.pairs.evaluation import figure
from termloom.model.pairs.network import WITHOUT_STATED
from termloom.model.pairs.texts import read_texts
from vectors.conceptual import learning
from vectors.conceptual.operators import dot
from vectors.conceptual.tree import concept_vectors

SIMILARITY = ("simlex-999", "simverb-dev", "men-dev")
UNCENTRED = {"centre": lambda vectors, _: vectors}
NO_POWER = {"FLATTENING": 1.0}
# The tree's decay, the components kept, and what is changed in the loop.
RECIPES = {
    "as shipped": (0.05, 32, {}),
    "64 components": (0.05, 64, {}),
    "decay 0.25": (0.25, 32, {}),
    "no centring": (0.05, 32, UNCENTRED),
    "no power": (0.05, 32, NO_POWER),
    "literal: decay 0.25, no centring or power, 256 components": (0.25, 256, UNCENTRED | NO_POWER),
}


def cosine_figure(general: General, vectors: csr_array, gold: GoldSet) -> float | None:
    a, b = (general.term_rows(side, "en") for side in (gold.pairs.a, gold.pairs.b))
    cosines = dot(vectors[a], vectors[b]) * (a >= 0) * (b >= 0)
    return figure(gold, cosines, cosines)


def antonymy_measures(general: General, gold: GoldSet) -> dict[str, np.ndarray]:
    sides = gold.pairs.a, gold.pairs.b
    a, b = (read_texts(general, side, "en").vectors for side in sides)
    _, unstated = score_pairs(general, *sides, "en", level=WITHOUT_STATED)
    _, antonymy = score_pairs(general, *sides, "en")
    return {
        "the paper's M": np.pi - general.antonym_lists.measure(a, b),
        "gain from opposing": 2 + general.antonym_lists.gain(a, b),
        "score, without stated antonyms": unstated,
        "score": antonymy,
    }


def main() -> None:
    folder = options(__doc__).parse_args().data / "gold"
    inputs = read_starter()
    with patch.object(general_learning, "learn_vectors", wraps=learning.learn_vectors) as learned:
        general = general_learning.learn_general(inputs.thesaurus, inputs.lexicons)
    network = learned.call_args.args[1]

    sets = [read_gold(folder / f"{name}.tsv") for name in SIMILARITY]
    rows = []
    for name, (decay, components, changes) in RECIPES.items():
        tree = general.concept_broader
        concepts = concept_vectors(
            tree, axes=general.axis_concepts, decay=decay, components=components
        )
        with ExitStack() as stack:
            for attribute, value in changes.items():
                stack.enter_context(patch.object(learning, attribute, value))
            _, terms = learning.learn_vectors(concepts, network, components=components)
        rows.append([name, *(cosine_figure(general, terms, gold) for gold in sets)])
    print_markdown(["Cosine in G, Spearman", *SIMILARITY], rows)

    questions = read_gold(folder / "gre-dev.tsv")
    listed = [read_gold(folder / f"antsynnet-{pos}-val.tsv") for pos in PARTS_OF_SPEECH]
    measured = [antonymy_measures(general, gold) for gold in listed]
    rows = []
    for name, values in antonymy_measures(general, questions).items():
        areas = [
            roc_auc_score(gold.truth, np.nan_to_num(own[name]))
            for gold, own in zip(listed, measured, strict=True)
        ]
        rows.append([name, np.mean(areas), figure(questions, values, values)])
    print_markdown(["Antonymy", "AntSynNET val, mean AUC", "GRE dev"], rows)


if __name__ == "__main__":
    main()
