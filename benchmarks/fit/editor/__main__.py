"""Fits the numbers that termloom/editor ships: python -m benchmarks.fit.editor DATA_FOLDER."""

import json
from collections import defaultdict
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.editor import faults
from benchmarks.editor.bench import Bench, editor_options
from benchmarks.fit.editor.examples import evidence_for, examples_of, tasks
from benchmarks.fit.editor.network import Examples, Settings, as_json, fit, sharpened
from benchmarks.fit.editor.subjects import SubjectFitter
from benchmarks.hiding import EUROVOC, PATO, STW, UNESCO
from termloom.editor.audit import findings, suspects
from termloom.editor.indexing.tables import SubjectTables
from termloom.editor.ranking.ranker import weights_file

SETTINGS = {"match": Settings(), "place": Settings()}


def gather_examples(bench: Bench, task: str) -> dict[bool, tuple[list[str], Examples]]:
    """With and without the encoder: the features' names and the examples."""
    columns, parts = {}, defaultdict(list)
    for thesaurus, language, questions in tasks(task, bench):
        for index in bench.indexes(thesaurus, language):
            encoded = bool(index.encoder)
            columns[encoded], part = examples_of(
                index, questions, partial(evidence_for, task, index)
            )
            parts[encoded].append(part)
    return {encoded: (columns[encoded], Examples.joined(parts[encoded])) for encoded in parts}


def fit_ranker(bench: Bench, task: str) -> None:
    for encoded, (columns, examples) in gather_examples(bench, task).items():
        ranker = fit(examples, columns, SETTINGS[task])
        if task == "match":
            ranker = sharpened(ranker, examples)
        weights_file(task, encoded).write_text(as_json(ranker))


def fit_subjects(bench: Bench) -> None:
    for index in bench.indexes(bench.thesaurus(STW), "en"):
        ranker = SubjectFitter(SubjectTables.build(index), bench).fit()
        weights_file("index", bool(index.encoder)).write_text(as_json(ranker))


def fit_audit(bench: Bench) -> None:
    examples = defaultdict(list)

    def note(task, found, index, other, right):
        name = findings.model_name(task, bool(index.encoder))
        examples[name].append((found.evidence, faults.verdicts(found, index, other, right)))

    for file in (EUROVOC, PATO):
        thesaurus, moved, duplicates = faults.plant_faults(bench.thesaurus(file))
        for index in bench.indexes(thesaurus, "en"):
            note("misplaced", suspects.misfits(index), index, index, moved)
            note("duplicates", suspects.twins(index), index, index, duplicates)
    pair = bench.thesaurus(UNESCO), bench.thesaurus(EUROVOC)
    right = faults.sharing_french(*pair)
    for index, other in zip(*(bench.indexes(side, "en") for side in pair), strict=True):
        note("mappings", suspects.counterparts(index, other), index, other, right)

    lines = []
    for name, parts in sorted(examples.items()):
        evidence, right = map(np.concatenate, zip(*parts, strict=True))
        model = LogisticRegression(C=3, max_iter=1000).fit(evidence, right)
        numbers = np.append(model.coef_[0], model.intercept_).round(3).tolist()
        lines.append(f'"{name}": {json.dumps(numbers)}')
    findings.COEFFICIENTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    steps = {task: partial(fit_ranker, task=task) for task in SETTINGS}
    steps |= {"index": fit_subjects, "audit": fit_audit}  # the audit rests on the first two
    arguments = editor_options(__doc__, steps).parse_args()
    bench = Bench.of(arguments)
    for name in arguments.only:
        steps[name](bench)


if __name__ == "__main__":
    main()
