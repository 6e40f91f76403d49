"""Fit the confidences of related links and correspondences, and measure them on unseen data.

python -m benchmarks.fit.suggest DATA_FOLDER [--write]
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from loaders.records import Correspondence, Thesaurus
from loaders.tables.table import read_records
from loaders.thesaurus import read_thesaurus
from termloom.building.starter import read_starter
from termloom.decisions.draft import Draft
from termloom.model.general import General
from termloom.review.suggestions.confidence import WEIGHTS_FILE, Examples, Logistic
from termloom.review.suggestions.correspondences import CorrespondenceEvidence
from termloom.review.suggestions.related import (
    Concepts,
    examples,
    fifth_of,
    missing_related,
    related_links,
)

FILES = {
    "stw": "stw-skos.ttl",
    "unesco": "unesco-thesaurus.ttl.gz",
    "physh": "physh-skos-compat.ttl.gz",
}
ROOT = Path(__file__).parents[2]


def fit(sets: dict[str, Examples], without: str = "") -> Logistic:
    kept = [found for name, found in sets.items() if name != without]
    features = {name: np.hstack([e.features[name] for e in kept]) for name in kept[0].features}
    return Logistic.fit(Examples(features, np.hstack([e.right for e in kept])))


def hide_links(thesaurus: Thesaurus) -> tuple[Thesaurus, set[frozenset[str]]]:
    """Another fifth than the one that the model learns from."""
    hidden = fifth_of(related_links(thesaurus), salt="measured")
    concepts = [
        replace(c, related=[other for other in c.related if {c.uri, other} not in hidden])
        for c in thesaurus.concepts
    ]
    return replace(thesaurus, concepts=concepts), hidden


def related(general: General, thesauri: dict[str, Thesaurus]) -> Logistic:
    sets = {
        name: examples(Concepts(general, thesaurus, "en"), related_links(thesaurus))
        for name, thesaurus in thesauri.items()
    }
    print("| Related links | Hidden | Listed | Of the first 100: mean confidence | hidden links |")
    print("|---|---|---|---|---|")
    for name, thesaurus in thesauri.items():
        rest, hidden = hide_links(thesaurus)
        found = list(missing_related(general, rest, "en", fit(sets, without=name)))
        claimed = np.mean([s.confidence for s in found[:100]])
        right = np.mean([{s.proposal.a, s.proposal.b} in hidden for s in found[:100]])
        print(f"| {name} | {len(hidden)} | {len(found)} | {claimed:.2f} | {right:.2f} |")
    return fit(sets)


def correspondences(general: General, thesauri: dict[str, Thesaurus]) -> Logistic:
    columns = ("thesaurus", "concept", "head", "right")
    file = ROOT / "benchmarks/labels/correspondences.tsv"
    rows = [row.values for row in read_records(file, dict.fromkeys(columns, ()), columns)]
    heads = dict(zip(general.axis_labels, general.axes, strict=True))
    sets = {}
    for name, thesaurus in thesauri.items():
        draft, own = Draft(thesaurus), [row for row in rows if row["thesaurus"] == name]
        entries = [Correspondence(draft.named(r["concept"])[0].uri, heads[r["head"]]) for r in own]
        evidence = CorrespondenceEvidence(general, draft, entries, "en")
        sets[name] = Examples(evidence.features, np.array([row["right"] == "1" for row in own]))
    chances = np.hstack([fit(sets, name).confidence(sets[name].features) for name in sets])
    right = np.hstack([right for _, right in sets.values()])
    print(f"\nCorrespondences: AUC {roc_auc_score(right, chances):.2f}\n")
    print("| Correspondences | Count | Mean confidence | Right |\n|---|---|---|---|")
    for name, rows_of in (("doubtful", chances < 0.5), ("others", chances >= 0.5)):
        claimed, found = chances[rows_of].mean(), right[rows_of].mean()
        print(f"| {name} | {rows_of.sum()} | {claimed:.2f} | {found:.2f} |")
    return fit(sets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    arguments = parser.parse_args()
    general = read_starter().model()
    thesauri = {n: read_thesaurus(arguments.data / "thesauri" / file) for n, file in FILES.items()}
    models = {
        "related": related(general, thesauri)._asdict(),
        "correspondence": correspondences(general, thesauri)._asdict(),
    }
    if arguments.write:
        WEIGHTS_FILE.write_text(json.dumps(models, indent=2) + "\n")


if __name__ == "__main__":
    main()
