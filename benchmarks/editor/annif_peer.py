"""Annif's side of the indexing benchmark. It runs in Annif's own environment, and prints JSON.

    python annif_peer.py suggest|time THESAURUS CORPUS TITLES

The working folder keeps the projects. MLLM is trained on CORPUS: by five-fold cross-validation for
`suggest`, and on all of it for `time`.
"""

import json
import os
import sys
import time
from pathlib import Path

FOLDS = 5
BATCH = 32  # as Annif's own commands use
PROJECT = "[{}]\nlanguage=en\nbackend={}\nvocab=stw\nanalyzer=snowball(english)\n"


def open_registry(thesaurus):
    names = {"yake": "yake", "mllm": "mllm"} | {f"mllm{fold}": "mllm" for fold in range(FOLDS)}
    Path("projects.cfg").write_text("\n".join(PROJECT.format(*pair) for pair in names.items()))
    # A title is one sentence, so empty tables do for NLTK's sentence splitter.
    tables = Path("nltk_data/tokenizers/punkt_tab/english")
    tables.mkdir(parents=True, exist_ok=True)
    for name in ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab"):
        (tables / name).touch()
    os.environ["NLTK_DATA"] = str(Path("nltk_data").resolve())

    from annif.registry import AnnifRegistry
    from annif.vocab import VocabFileSKOS

    registry = AnnifRegistry("projects.cfg", "data", False)
    if not Path("data/vocabs/stw/subjects.csv").exists():
        registry.get_project("yake").vocab.load_vocabulary(VocabFileSKOS(thesaurus))
    return registry


def trained(project, lines):
    from annif.corpus import DocumentFileTSV

    if not project.is_trained:
        Path("training.tsv").write_text("".join(lines), "utf-8")
        project.train(DocumentFileTSV("training.tsv", project.subjects), jobs=1)
    return project


def suggest(project, lines):
    from annif.corpus import Document

    documents = [Document(text=line.partition("\t")[0]) for line in lines]
    return [
        [project.subjects[hit.subject_id].uri for hit in hits]
        for start in range(0, len(documents), BATCH)
        for hits in project.suggest(documents[start : start + BATCH]).filter(5)
    ]


def main(task, thesaurus, corpus, titles=None):
    registry = open_registry(thesaurus)
    lines = Path(corpus).read_text("utf-8").splitlines(keepends=True)
    yake = registry.get_project("yake")
    if task == "suggest":
        folded = [None] * len(lines)
        for fold in range(FOLDS):
            others = [line for number, line in enumerate(lines) if number % FOLDS != fold]
            project = trained(registry.get_project(f"mllm{fold}"), others)
            folded[fold::FOLDS] = suggest(project, lines[fold::FOLDS])
        return {"Annif YAKE": suggest(yake, lines), "Annif MLLM": folded}

    texts = Path(titles).read_text("utf-8").splitlines()
    rates = {}
    for name, project in (("YAKE", yake), ("MLLM", trained(registry.get_project("mllm"), lines))):
        suggest(project, texts[:BATCH])
        start = time.process_time()
        suggest(project, texts)
        rates[f"Annif {name}"] = len(texts) / (time.process_time() - start)
    return rates


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
