"""`index` beside Annif, `search`, and the encoder beside the published graphs of its model.

python -m benchmarks.editor.indexing DATA_FOLDER --annif PYTHON

PYTHON is the interpreter of an environment that has annif[yake]. `--only time` is the timing part.
"""

import json
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from threadpoolctl import threadpool_limits

from benchmarks.editor.bench import Bench, editor_options
from benchmarks.fit.editor.subjects import ECONBIZ, ECONBIZ_FITTED, QUADFLOR, SubjectFitter, titles
from benchmarks.hiding import FOLDS, STW
from benchmarks.measuring import print_markdown
from termloom.editor.encoder import ENGLISH_MODEL, Encoder
from termloom.editor.indexing.subjects import agreement, find_subjects
from termloom.editor.indexing.tables import SubjectTables
from termloom.editor.searching.themes import likeness, relevance, subject_part, text_parts

_TIMED, _SEARCHED = 2000, 4000
_PUBLISHED = "Xenova/all-MiniLM-L6-v2"
_GRAPHS = {"full precision": "model.onnx", "published 8-bit": "model_quantized.onnx"}


def run_annif(bench: Bench, python: Path | None, task: str, *files: Path) -> dict:
    if python is None:
        return {}
    (folder := bench.cache / "annif").mkdir(parents=True, exist_ok=True)
    script = Path(__file__).with_name("annif_peer.py").resolve()
    inputs = bench.data / "thesauri" / STW, bench.data / "documents" / QUADFLOR, *files
    # -P keeps this folder's modules from standing in for Annif's own imports.
    command = [python.absolute(), "-P", script, task, *inputs]
    return json.loads(
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    )


def quality(bench: Bench, systems: dict[str, SubjectTables], annif: Path | None) -> None:
    """termloom's ranker is refitted for each fifth of the titles, without that fifth."""
    questions = titles(bench, QUADFLOR)
    texts, folds = [question.text for question in questions], np.arange(len(questions)) % FOLDS
    suggested = run_annif(bench, annif, "suggest")
    bands = []
    for name, tables in systems.items():
        fitter, uris = SubjectFitter(tables, bench), tables.index.catalogue.uris
        found = [[] for _ in texts]
        for fold in range(FOLDS):
            ranker = fitter.fit(folds != fold)
            found[fold::FOLDS] = find_subjects(tables, texts[fold::FOLDS], 5, ranker=ranker)
        suggested[name] = [[uris[subject.concept] for subject in row] for row in found]
        pairs = zip(found, questions, strict=True)
        scored = np.array(
            [(s.score, uris[s.concept] in q.answers) for row, q in pairs for s in row]
        )
        band = np.digitize(scored[:, 0], (0.3, 0.6))
        bands.append(
            [name, *(f"{scored[band == n, 1].mean():.2f} ({sum(band == n)})" for n in range(3))]
        )
    assigned = [question.answers for question in questions]
    rows = [[name, *agreement(found, assigned).values()] for name, found in suggested.items()]
    print_markdown(["100 Quadflor titles", "P@5", "R@5", "F1@5"], rows)
    print_markdown(["Right, of those scored", "under 0.3", "0.3 to 0.6", "over 0.6"], bands)


def timing(bench: Bench, systems: dict[str, SubjectTables], annif: Path | None) -> None:
    """Processor time, after each system has loaded its model and seen a few other titles."""
    texts = [question.text for question in titles(bench, ECONBIZ)]
    (file := bench.cache / "titles.txt").write_text("\n".join(texts[-_TIMED:]))
    rates = run_annif(bench, annif, "time", file)
    for name, tables in systems.items():
        find_subjects(tables, texts[:32], 5)
        start = time.process_time()
        find_subjects(tables, texts[-_TIMED:], 5)
        rates[name] = _TIMED / (time.process_time() - start)
    print_markdown(["", "Titles a second"], [[name, round(rate)] for name, rate in rates.items()])


def searching(bench: Bench, systems: dict[str, SubjectTables], _: Path | None) -> None:
    """Each subject's label is a query, and the titles that were given that subject are relevant."""
    questions = titles(bench, ECONBIZ)[2 * ECONBIZ_FITTED :][:_SEARCHED]
    subjects = sorted(frozenset().union(*(question.answers for question in questions)))
    relevant = np.array([[uri in question.answers for uri in subjects] for question in questions])
    scores = {}
    for name, tables in systems.items():
        parts = theme_likeness(tables, [question.text for question in questions], subjects)
        scores.setdefault("stems, tf-idf", parts["words"])
        scores.setdefault("encoder alone", parts.get("encoder"))
        scores[name] = relevance(parts)
    rows = [[name, mean_average_precision(found, relevant)] for name, found in scores.items()]
    print_markdown([f"{len(subjects)} queries, {len(questions):,} titles", "MAP"], rows)


def theme_likeness(tables: SubjectTables, texts: list[str], uris: list[str]) -> dict:
    catalogue = tables.index.catalogue

    def themes(texts: list[str]) -> dict:
        found = find_subjects(tables, texts, 10)
        weighted = [{catalogue.uris[s.concept]: s.score for s in row} for row in found]
        return text_parts(tables.index, texts) | subject_part(catalogue, weighted)

    return likeness(themes(texts), themes([catalogue.labels[catalogue.uris.find(u)] for u in uris]))


def mean_average_precision(scores: np.ndarray, relevant: np.ndarray) -> float:
    ranked = np.take_along_axis(relevant, np.argsort(-scores, axis=0, kind="stable"), axis=0)
    precisions = np.cumsum(ranked, axis=0) / np.arange(1, len(ranked) + 1)[:, None]
    return float(((precisions * ranked).sum(axis=0) / ranked.sum(axis=0)).mean())


def encoders(bench: Bench, *_: object) -> None:
    """Whether the graph that termloom builds is worth building."""
    texts = [question.text for question in titles(bench, ECONBIZ)][-_TIMED:]
    models = {}
    for name, graph in _GRAPHS.items():
        (folder := bench.cache / name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(hf_hub_download(_PUBLISHED, f"onnx/{graph}"), folder / "model.onnx")
        shutil.copyfile(hf_hub_download(_PUBLISHED, "tokenizer.json"), folder / "tokenizer.json")
        models[name] = str(folder)
    rows, vectors = [], {}
    for name, model in (models | {"termloom's 8-bit": ENGLISH_MODEL}).items():
        encoder = Encoder(model, bench.cache)
        alone = np.vstack([encoder.encode([text]) for text in texts[:100]])
        start = time.process_time()
        vectors[name] = encoder.encode(texts)
        rate = round(_TIMED / (time.process_time() - start))
        faithful = (vectors[name] * vectors["full precision"]).sum(axis=1).mean()
        steady = (vectors[name][: len(alone)] * alone).sum(axis=1).min()
        rows.append([name, rate, float(faithful), float(steady)])
    header = ["Titles a second", "Cosine with full precision", "Least cosine, alone and in a batch"]
    print_markdown(["Graph", *header], rows)


def main() -> None:
    tables = {"quality": quality, "time": timing, "search": searching, "encoder": encoders}
    parser = editor_options(__doc__, tables)
    parser.add_argument("--annif", type=Path, help="Annif's Python; without it, no peer is run")
    arguments = parser.parse_args()
    bench = Bench.of(arguments)
    indexes = map(SubjectTables.build, bench.indexes(bench.thesaurus(STW), "en"))
    systems = dict(zip(("termloom", "termloom --no-encoder"), indexes, strict=True))
    with threadpool_limits(1):  # rates are for one core
        for name in arguments.only:
            tables[name](bench, systems, arguments.annif)


if __name__ == "__main__":
    main()
