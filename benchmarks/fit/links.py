"""Fit the models that score links, on the model-labelled pairs of benchmarks/labels/link-pairs.tsv.

    python -m benchmarks.fit.links DATA_FOLDER

It rewrites termloom/model/emergence/weights.json and prints cross-validated figures.
"""

import json
import re
from collections import defaultdict
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score

from benchmarks.hiding import FOLDS, fold_of
from benchmarks.lexicon import options, starter_general
from benchmarks.links.cases import Bench, Case, read_case, read_labels
from benchmarks.measuring import print_markdown
from loaders.labels import search_forms
from loaders.records import term_key
from termloom.model.emergence.candidates import candidate_pairs
from termloom.model.emergence.scoring import SETTINGS, WEIGHTS, Measures, log_odds, settings, terms
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.terminology import ALTERNATIVE
from termloom.model.emergence.weighing import Weighing

# Each is a case of benchmarks/links/cases.py and a language. Fold 0 of the labels is never hidden.
CASES = [
    *((name, "en") for name in ("example", "example+", "fibo", "fibo+", "pato", "voc4cat")),
    *((name + fold, "en") for name in ("stw", "unesco") for fold in ("", ":1", ":2")),
    ("stw", "de"),
    ("unesco", "fr"),
]

# The evidence that each relation may use, and in which direction: + for, - against, ? either.
_SHARED = """
    +confidence +definition_overlap ?fewer_words +fit ?general_word +guest_frequency
    -guest_rivals +guest_usual -hypernym_senses -more_words ?names -numbered ?other_head
    -other_pos ?part_cosine -part_hypernym +part_lexical ?rarest_word -reordered ?same_meaning
    ?shared_words +theme_cosine -translated ?two_concepts -unshared_names +weakest_echo
    +words_cosine
    """
DIRECTIONS = {
    "synonym": _SHARED
    + """
    +acronym +added_abstract ?added_head ?alternatives +best_part_synonymy -compound
    -coordinated -definition_opposed -drops_changed +drops_kept -labels -lost_information
    +name_is_longer -negated -opposed_words -part_antonymy -part_changed -part_cohyponym
    +part_derived +part_initials +part_kept +part_kept_share +part_kernel -part_prefixes
    +part_similar +part_spelling +part_stem +part_synonymy +part_synset +redundancy +same_bag
    +same_letters +same_sense +same_wording -short_form +spelling +strongest_echo +usual
    +weakest_support +weakest_usage -whole_antonymy -whole_cohyponym ?whole_derived
    -whole_hypernym +whole_synonymy +whole_synset
    """,
    "antonym": _SHARED
    + """
    -alternatives +antonym_senses +best_part_antonymy -compound -coordinated +definition_opposed
    +definition_reversed ?labels +negated +opposed_themes +opposed_words +part_antonym
    +part_antonymy +part_changed +part_cohyponym +part_derived_antonym +part_head_antonymy
    +part_indirect_antonym +part_inherited_antonym -part_kept +part_prefixes ?part_spelling
    +part_stated_antonym -part_stem ?part_synonymy -part_synset +related -short_form +sibling
    +spelling +usual +whole_antonym +whole_antonymy +whole_derived_antonym +whole_stated_antonym
    -whole_synset
    """,
}


BANDS = list(pairwise((0, 0.25, 0.5, 0.75, 0.9, 1)))
POOLING, SHRINKAGE = 1.0, 0.03
ASTRAY = "no synonym"

Verdicts = dict[tuple[str, str], str]


class Example(NamedTuple):
    pair: tuple[str, str]
    verdict: str
    evidence: dict[str, float]


def read_verdicts() -> dict[tuple[str, str], Verdicts]:
    """The verdict on each pair of keys, by thesaurus and language."""
    verdicts: dict[tuple[str, str], Verdicts] = defaultdict(dict)
    for row in read_labels("link-pairs.tsv"):
        verdicts[row["case"], row["language"]][row["a"], row["b"]] = row["verdict"]
    return verdicts


def examples(weighing: Weighing, case: Case, verdicts: Verdicts) -> list[Example]:
    """The labelled pairs among a case's candidates.

    With hidden labels, only the pairs that hold one count. Such a label is no synonym of another
    concept's name, which gives the model its many near misses without any labelling.
    """
    terminology, measures = weighing.pairs.profiles.terminology, weighing.measures
    rows = terminology.meanings.rows
    homes = {
        term_key(search_forms(term.text)[0].text): {rows[uri] for uri in term.answers}
        for term in case.hidden
    }
    found = {}
    # Where homonyms make a pair twice, the reading that was labelled is the closest one.
    closeness = 4 * measures["same_meaning"] + 2 * measures["same_sense"] + measures["theme_cosine"]
    for row in np.argsort(closeness, kind="stable").tolist():
        a, b = sorted(weighing.pairs.ends[row], key=lambda entry: entry.key in homes)
        if homes and (b.key not in homes or measures["general_word"][row]):
            continue
        pair = min(a.key, b.key), max(a.key, b.key)
        named = a.rank != ALTERNATIVE and terminology.meanings.is_concept(a.meaning)
        astray = homes and named and a.meaning not in homes[b.key]
        if verdict := verdicts.get(pair, ASTRAY if astray else ""):
            found[pair] = Example(pair, verdict, {name: x[row] for name, x in measures.items()})
    return [found[pair] for pair in sorted(found)]


def fit_regression(measures: Measures, right: np.ndarray, signs: dict[str, int]) -> dict[str, Any]:
    """Weights for each setting, of the given signs, and pulled towards their mean over settings."""
    setting = settings(measures)
    table = np.hstack([*(terms(measures[name]) for name in signs), np.ones((len(right), 1))])
    groups = [(table[setting == i], right[setting == i]) for i in range(len(SETTINGS))]
    penalised = np.append(np.ones(table.shape[1] - 1), 0.01)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(len(groups), -1)
        mean = weights.mean(axis=0)
        gradient = (POOLING * (weights - mean) + SHRINKAGE * mean) * penalised
        total = (gradient * weights).sum() / 2
        for place, (rows, answers) in enumerate(groups):
            logits = rows @ weights[place]
            total += (np.logaddexp(0, logits) - answers * logits).sum()
            gradient[place] += (expit(logits) - answers) @ rows
        return total, gradient.ravel()

    limits = {1: (0, None), -1: (None, 0), 0: (None, None)}
    bounds = [limits[each] for sign in signs.values() for each in (sign, sign, 0)] + [limits[0]]
    bounds *= len(groups)
    found = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, options={"maxiter": 400})
    weights = found.x.reshape(len(groups), -1).round(3)
    return {
        "intercepts": weights[:, -1].tolist(),
        "weights": {name: weights[:, 3 * i : 3 * i + 3].tolist() for i, name in enumerate(signs)},
    }


def fit_trees(measures: Measures, right: np.ndarray, signs: dict[str, int]) -> dict[str, Any]:
    names = list(signs)
    model = HistGradientBoostingClassifier(
        learning_rate=0.1,
        max_iter=120,
        max_depth=4,
        min_samples_leaf=5,
        l2_regularization=2.0,
        max_features=0.3,
        monotonic_cst=list(signs.values()),
        early_stopping=False,
        random_state=0,
    ).fit(np.column_stack([measures[name] for name in names]), right)

    def plain(nodes: np.ndarray, place: int = 0) -> Any:
        node = nodes[place]
        if node["is_leaf"]:
            return round(float(node["value"]), 3)
        test = names[node["feature_idx"]], round(float(node["num_threshold"]), 5)
        return [*test, plain(nodes, node["left"]), plain(nodes, node["right"])]

    bias = round(float(model._baseline_prediction.item()), 3)
    return {"bias": bias, "trees": [plain(tree.nodes) for (tree,) in model._predictors]}


def fit(relation: str, examples: list[Example]) -> tuple[dict[str, Any], np.ndarray]:
    """A relation's model as plain numbers, and each pair's cross-validated probability."""
    words = sorted(DIRECTIONS[relation].split(), key=lambda word: word[1:])
    signs = {word[1:]: {"+": 1, "-": -1, "?": 0}[word[0]] for word in words}
    measures = {name: np.array([e.evidence[name] for e in examples], np.float32) for name in signs}
    right = np.array([example.verdict == relation for example in examples])

    def part(rows: np.ndarray) -> Measures:
        return {name: column[rows] for name, column in measures.items()}

    def fitted(rows: np.ndarray) -> dict[str, Any]:
        data = part(rows), right[rows], signs
        return fit_regression(*data) | fit_trees(*data)

    # One pair can be an example in several cases: it stays in one fold.
    folds = np.array([fold_of(" ".join(example.pair)) for example in examples])
    held_out = np.zeros(len(examples))
    for fold in range(FOLDS):
        held_out[folds == fold] = expit(log_odds(fitted(folds != fold), part(folds == fold)))
    return fitted(folds >= 0), held_out


def fit_all(labelled: list[Example]) -> None:
    models = {}
    for relation in DIRECTIONS:
        usable = [e for e in labelled if relation == "synonym" or e.verdict != ASTRAY]
        models[relation], scores = fit(relation, usable)
        right = np.array([example.verdict == relation for example in usable])
        print(
            f"\n{relation}: {right.sum()} of {len(right)}, AUC {roc_auc_score(right, scores):.3f}"
        )
        bands = [(low, high, right[(scores > low) & (scores <= high)]) for low, high in BANDS]
        rows = [(f"{low} to {high}", len(band), f"{band.mean():.0%}") for low, high, band in bands]
        print_markdown(("Score", "Pairs", "Right"), rows)
    WEIGHTS.write_text(json.dumps(models, separators=(",", ":")) + "\n", encoding="utf-8")


def main() -> None:
    arguments = options(__doc__).parse_args()
    bench = Bench(arguments.data, starter_general(arguments.data, arguments.model))
    verdicts, labelled = read_verdicts(), []
    for name, language in CASES:
        case = read_case(bench.data, name)
        profiles = Profiles(bench.meanings(case), language)
        weighing = Weighing(profiles, candidate_pairs(profiles))
        labelled += examples(weighing, case, verdicts[re.split("[:+]", name)[0], language])
    fit_all(labelled)


if __name__ == "__main__":
    main()
