"""Text analysis, learning in GS and term extraction, against the paper's literal readings.

python -m benchmarks.speciality DATA_FOLDER [--only PART ...]
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.metrics import roc_auc_score

from benchmarks.hiding import FIBO, PHYSH, REPORTED_FOLD, STW, TERMBASE, UNESCO, hide_labels
from benchmarks.lexicon import options, starter_general
from benchmarks.links.cases import read_labels
from benchmarks.measuring import print_markdown
from loaders.lexicon.glossary import read_glossary
from loaders.records import Lexicon, Sense, Thesaurus, Word, term_key
from loaders.thesaurus import read_thesaurus
from termloom.model.columns import take
from termloom.model.general import General
from termloom.model.speciality import Speciality, learn_speciality
from termloom.model.speciality.analysis import analyse_in
from termloom.model.text.analysis import analyse, read
from termloom.model.text.parsing import Parser
from termloom.model.text.syntax import FLAT, SYNTACTIC, Weights
from termloom.model.vocabulary import concentration_changes, vocabulary
from vectors.conceptual.operators import dot
from vectors.conceptual.rows import row_sizes
from vectors.conceptual.spaces import extension_share, fold, inverse_unfold, unfold

FILES = {"stw": STW, "unesco": UNESCO, "fibo": FIBO, "physh": PHYSH}


@dataclass
class Bench:
    data: Path
    general: General
    _learned: dict[str, Speciality] = field(default_factory=dict)

    def thesaurus(self, name: str) -> Thesaurus:
        return read_thesaurus(self.data / "thesauri" / FILES[name], name)

    def speciality(self, name: str) -> Speciality:
        if name not in self._learned:
            self._learned[name] = learn_speciality(self.general, self.thesaurus(name))
        return self._learned[name]

    def openstax(self) -> Lexicon:
        return read_glossary(self.data / "glossaries" / "openstax-economics.csv", "openstax", "en")


def mean_reciprocal_rank(
    queries: csr_array,
    targets: csr_array,
    answers: Sequence[list[int]],
    barred: Sequence[np.ndarray],
) -> float:
    """Of each query's best answer among the targets not barred to it. Ties count against it."""
    ranks = []
    for start in range(0, len(answers), 500):
        block = (targets @ queries[start : start + 500].T.toarray()).T
        for row, right, wrong in zip(block, answers[start:], barred[start:], strict=False):
            row[wrong] = -1
            ranks.append(np.count_nonzero(row >= row[right].max()))
    return float(np.mean(1 / np.array(ranks)))


def senses(bench: Bench) -> Iterator[list[object]]:
    """Words | Cases | Commonest sense | Chosen in context"""
    general = bench.general

    def row(title: str, cases: list[tuple[dict[str, str], int]]) -> list[object]:
        def share(chosen: list[int]) -> float:
            patterns = (case["definition"] for case, _ in cases)
            hits = map(re.search, patterns, (general.definitions[sense] for sense in chosen))
            return float(np.mean([bool(hit) for hit in hits]))

        usual = [general.senses_of(general.term_row(case["word"], "en"))[0] for case, _ in cases]
        return [title, len(cases), share(usual), share([sense for _, sense in cases])]

    in_labels = []
    for case in read_labels("label-senses.tsv"):
        speciality = bench.speciality(case["thesaurus"])
        term = speciality.find(term_key(case["label"]), "en")
        word, readings = case["word"], speciality.readings
        in_labels += [
            (case, reading.general_sense)
            for reading in (take(readings, row) for row in np.flatnonzero(readings.term == term))
            if speciality.concept_labels[reading.sense].lower() == case["label"].lower()
            and general.term_keys[reading.general_term].startswith(word[: max(3, len(word) - 3)])
            and general.term_keys[reading.general_term].count(" ") == word.count(" ")
        ][:1]
    yield row("in a concept's label", in_labels)

    parser = Parser(general, "en")
    given = [
        (case, read(parser, [parser.parse(case["word"])], case["context"]).best_senses()[1][0])
        for case in read_labels("context-senses.tsv")
    ]
    yield row("under `--context`", given)


def syntax(bench: Bench) -> Iterator[list[object]]:
    """Parent of a multiword label, MRR | Labels | Flat sum | Head 1.2 | Head 2 (as shipped)"""
    for name, language in (("stw", "en"), ("physh", "en"), ("unesco", "en"), ("unesco", "fr")):
        concepts = [c for c in bench.thesaurus(name).concepts if not (c.heading or c.deprecated)]
        rows = {concept.uri: row for row, concept in enumerate(concepts)}
        texts = [concept.label(language) for concept in concepts]
        parents = [[rows[uri] for uri in c.broader if uri in rows] for c in concepts]
        asked = [row for row, text in enumerate(texts) if " " in text and parents[row]]
        answers, barred = [parents[row] for row in asked], np.array(asked)[:, None]
        figures = []
        for weights in (FLAT, Weights(head=1.2, complement=0.9), SYNTACTIC):
            vectors = analyse(bench.general, texts, language, nominal=True, weights=weights)
            figures.append(mean_reciprocal_rank(vectors[asked], vectors, answers, barred))
        yield [f"{name}, {language}", len(asked), *figures]


def negation(bench: Bench) -> Iterator[list[object]]:
    """Mean cosine with an adjective's antonym | Pairs | X | Paper's AntiA(X) | not X"""
    general = bench.general
    lines = (bench.data / "gold" / "antsynnet-adjective-val.tsv").read_text(encoding="utf-8")
    pairs = [line.split("\t")[:2] for line in lines.splitlines() if line.endswith("\t1")]
    words, antonyms = (analyse(general, side, "en") for side in zip(*pairs, strict=True))
    denied = analyse(general, [f"not {word}" for word, _ in pairs], "en")
    vectors = words, general.antonym_lists.antonym_vectors(words), denied
    yield ["AntSynNET val", len(pairs), *(float(dot(x, antonyms).mean()) for x in vectors)]


def spaces(bench: Bench) -> Iterator[list[object]]:
    """Hidden label → concept, MRR | Labels | G, label alone | G, learned | GS | Literal GS | Literal ‖Ext‖²"""  # noqa: E501
    general = bench.general
    for name in ("stw", "unesco"):
        thesaurus, questions = hide_labels(bench.thesaurus(name), "en", REPORTED_FOLD)
        speciality = learn_speciality(general, thesaurus)
        texts = [question.text for question in questions]
        answers = [list(map(speciality.axes.find, question.answers)) for question in questions]
        barred = [speciality.headings] * len(texts)
        in_g = analyse(general, texts, "en", nominal=True)
        in_gs = analyse_in(general, speciality, texts, "en", nominal=True).vectors
        extensions = [speciality.extension]
        unfolded = unfold(in_g, extensions)
        pairs = (
            (in_g, analyse(general, list(speciality.concept_labels), "en", nominal=True)),
            (fold(in_gs, len(general.axes)), speciality.sense_kerns),
            (in_gs, speciality.concept_vectors),
            (unfolded, inverse_unfold(speciality.tree_vectors, general.axis_vectors, extensions)),
        )
        figures = [mean_reciprocal_rank(*pair, answers, barred) for pair in pairs]
        share = float(np.median(extension_share(unfolded, len(general.axes))))
        yield [name, len(texts), *figures, share]


def extraction(bench: Bench) -> Iterator[list[object]]:
    """Economics nouns, AUC | Nouns | Paper's test | `extract` | Not in STW | Common nouns only"""
    general, speciality = bench.general, bench.speciality("stw")
    found = vocabulary(general, speciality, "en")
    literal = np.abs(concentration_changes(general, speciality, "en"))
    is_noun = (general.sense_pos == "n") & ~general.sense_is_kernel
    nouns = general.term_senses[found.terms] @ is_noun > 0
    termbase = read_thesaurus(bench.data / "thesauri" / TERMBASE)
    lists = {
        "OpenStax glossary": [
            word.text for sense in bench.openstax().senses for word in sense.words
        ],
        "Icelandic termbase (English side)": [
            text for c in termbase.concepts for text, tag, _ in c.labels if tag.startswith("en")
        ],
    }
    listed = {
        title: np.isin(found.terms, [general.key_row(term_key(text), "en") for text in texts])
        for title, texts in lists.items()
    }
    common = general.term_frequency[found.terms] > 0
    for title, truth in listed.items():
        judged = nouns & (truth | ~np.any(list(listed.values()), axis=0))
        cases = (
            (literal, judged),
            (found.scores, judged),
            (found.scores, judged & ~found.known),
            (found.scores, judged & common),
        )
        figures = [float(roc_auc_score(truth[kept], scores[kept])) for scores, kept in cases]
        yield [title, int((truth & nouns).sum()), *figures]


def locality(bench: Bench) -> Iterator[list[object]]:
    """One new definition in STW | Senses | Changed | Terms | Changed"""
    thesaurus, glossary = bench.thesaurus("stw"), bench.openstax()
    before = learn_speciality(bench.general, thesaurus, [glossary])
    for term, text in (
        ("Seigniorage", "the profit that a government makes by issuing currency"),
        ("Tax", "a compulsory payment to the state"),
    ):
        entry = Sense(term, (Word(term, "en"),), definition=text, language="en")
        after = learn_speciality(
            bench.general, thesaurus, [glossary, Lexicon("z", "glossary", [entry])]
        )
        row: list[object] = [term]
        for old, new in (
            (before.sense_vectors, after.sense_vectors[:-1]),
            (before.term_vectors, after.term_vectors[[after.find(*t) for t in before.terms]]),
        ):
            row += [old.shape[0], np.count_nonzero(row_sizes(old != new))]
        yield row


def main() -> None:
    parts = {p.__name__: p for p in (senses, syntax, negation, spaces, extraction, locality)}
    parser = options(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    arguments = parser.parse_args()
    bench = Bench(arguments.data, starter_general(arguments.data, arguments.model))
    for part in map(parts.get, arguments.only):
        print_markdown(part.__doc__.split(" | "), list(part(bench)))


if __name__ == "__main__":
    main()
