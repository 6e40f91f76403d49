"""Related links that a thesaurus lacks."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array, diags_array, triu

from graph.decisions import Proposal, Suggestion
from loaders.records import Thesaurus
from termloom.decisions.draft import Draft
from termloom.model.general import General
from termloom.model.text.analysis import analyse
from termloom.model.text.words import content_lemmas
from termloom.review.confidence import Logistic
from vectors.conceptual.operators import dot, normalise
from vectors.conceptual.rows import adjacency

# A word or a neighbour that more concepts share says little, and its pairs grow as a square.
_MOST_SHARERS = 50
_LEAST_CONFIDENCE = 0.1
_LISTED_HOWEVER_UNSURE = 50  # no pair is likely in a thesaurus that has no related link yet
_LINKS_TO_LEARN_FROM = 500


class RelatedEvidence:
    """The pairs of concepts that share a neighbour or a word, and what speaks for each.

    Shared neighbours are weighted 1/log(degree) (Adamic and Adar, 2003) and words by idf.
    """

    def __init__(self, general: General, thesaurus: Thesaurus, language: str) -> None:
        self._ancestors = lru_cache(maxsize=4096)(Draft(thesaurus).ancestors)
        self._headings = {concept.uri for concept in thesaurus.concepts if concept.heading}
        self.concepts = sorted(
            (c for c in thesaurus.concepts if not c.deprecated), key=lambda c: c.uri
        )
        self._related = self._links([c.related for c in self.concepts])
        self._related = (self._related + self._related.T).sign()
        self._broader = self._links([c.broader for c in self.concepts])
        self._labels = [c.label(language) if c.labels else "" for c in self.concepts]
        definitions = [
            " ".join(note.text for note in c.notes if note.language[:2] in (language[:2], "un"))
            for c in self.concepts
        ]
        label_words, definition_words = _bags([self._labels, definitions], language)
        hierarchy = self._broader + self._broader.T
        weighted = normalise(label_words * _idf(label_words))

        shared = {
            "shared relatives": _shared(self._related, self._related),
            "relatives of parents and children": _shared(self._related, hierarchy),
            "shared categories": _shared(self._broader, self._broader),
            "shared words": _shared(label_words, label_words),
            "words in a definition": _shared(label_words, definition_words),
        }
        self.first, self.second = self._candidates(sum(shared.values()))
        first, second = self.first, self.second

        def covered(texts: csr_array) -> np.ndarray:
            """For both directions, the share of one's label that the other's text holds."""
            squares = weighted.power(2)
            return np.sort(
                [dot(squares[a], texts[b]) for a, b in ((first, second), (second, first))], 0
            )

        vectors = analyse(general, self._labels, language, nominal=True)
        degrees = np.log1p(self._related.sum(axis=1))
        children = np.log1p(self._broader.sum(axis=0))
        in_label, in_definition = covered(label_words), covered(definition_words)
        self.features = {
            **{name: np.tanh(_at(matrix, first, second)) for name, matrix in shared.items()},
            "meaning": dot(vectors[first], vectors[second]),
            "wording": dot(weighted[first], weighted[second]),
            "label within label": in_label[1] ** 4,
            "label within definition": in_definition[1] ** 4,
            "fewer relatives": np.minimum(degrees[first], degrees[second]),
            "more relatives": np.maximum(degrees[first], degrees[second]),
            "more children": np.maximum(children[first], children[second]),
        }

    def _links(self, targets: Sequence[list[str]]) -> csr_array:
        rows = {concept.uri: row for row, concept in enumerate(self.concepts)}
        cells = {
            (row, rows[uri]) for row, uris in enumerate(targets) for uri in uris if uri in rows
        }
        return adjacency(sorted(cells), (len(rows), len(rows)))

    def _candidates(self, shared: csr_array) -> tuple[np.ndarray, np.ndarray]:
        subjects = diags_array([float(not c.heading) for c in self.concepts])
        joined = (self._related + self._broader + self._broader.T).sign()
        open_pairs = csr_array(triu(subjects @ (shared - shared.multiply(joined)) @ subjects, 1))
        open_pairs.eliminate_zeros()
        open_pairs.sort_indices()
        first, second = open_pairs.nonzero()
        return first, second

    def uris(self, pair: int) -> tuple[str, str]:
        return self.concepts[self.first[pair]].uri, self.concepts[self.second[pair]].uri

    def is_possible(self, pair: int) -> bool:
        """The hierarchy already joins a concept to those above it, and to its siblings."""
        first, second = self.uris(pair)
        one, other = self.concepts[self.first[pair]], self.concepts[self.second[pair]]
        if not self._headings.issuperset(set(one.broader).intersection(other.broader)):
            return False
        return first not in self._ancestors(second) and second not in self._ancestors(first)

    def reason(self, pair: int) -> str:
        first, second = self.first[pair], self.second[pair]
        features = {name: column[pair] for name, column in self.features.items()}

        def common(links: csr_array) -> str:
            rows = links[[first]].multiply(links[[second]]).nonzero()[1]
            return " and ".join(f'"{self._labels[row]}"' for row in sorted(rows)[:3])

        relatives, parents = common(self._related), common(self._broader)
        grounds = {
            f"both are related to {relatives}": relatives,
            "one's name is part of the other's": features["label within label"] > 0.99,
            "one is named in the other's definition": features["label within definition"] > 0.99,
            "their names share a word": features["wording"]
            and features["label within label"] < 0.99,
            f"both are filed under {parents}": parents,
            "one is related to a parent or child of the other": features[
                "relatives of parents and children"
            ],
            "their names are close in meaning": features["meaning"] > 0.6,
        }
        found = [ground for ground, holds in grounds.items() if holds]
        return "; ".join(found[:3]) or "one's definition shares words with the other's name"


def hide_links(thesaurus: Thesaurus, salt: str = "") -> tuple[Thesaurus, set[frozenset[str]]]:
    """Take out a fifth of the related links."""
    links = {frozenset((c.uri, other)) for c in thesaurus.concepts for other in c.related}
    hidden = {link for link in links if zlib.crc32(salt.join(sorted(link)).encode()) % 5 == 0}
    concepts = [
        replace(c, related=[other for other in c.related if {c.uri, other} not in hidden])
        for c in thesaurus.concepts
    ]
    return replace(thesaurus, concepts=concepts), hidden


def examples(
    general: General, thesaurus: Thesaurus, language: str
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The evidence once some links are hidden, and which pairs are those links."""
    rest, hidden = hide_links(thesaurus)
    evidence = RelatedEvidence(general, rest, language)
    pairs = [pair for pair in range(evidence.first.size) if evidence.is_possible(pair)]
    right = np.array([set(evidence.uris(pair)) in hidden for pair in pairs], dtype=bool)
    return {name: column[pairs] for name, column in evidence.features.items()}, right


def missing_related(
    general: General, thesaurus: Thesaurus, language: str, model: Logistic | None = None
) -> Iterator[Suggestion]:
    """Thesauri relate concepts by habits of their own, so one with enough links is its own guide.

    A confidence is the chance that a pair with this evidence is a link that was hidden.
    """
    if sum(not concept.deprecated for concept in thesaurus.concepts) < 2:
        return
    model = model or Logistic.shipped("related")
    if sum(len(concept.related) for concept in thesaurus.concepts) >= 2 * _LINKS_TO_LEARN_FROM:
        features, right = examples(general, thesaurus, language)
        if min(right.sum(), (~right).sum()) >= _LINKS_TO_LEARN_FROM / 10:
            model = Logistic.fit(features, right)
    evidence = RelatedEvidence(general, thesaurus, language)
    chances = model.confidence(evidence.features)
    listed = 0
    for pair in np.argsort(-chances, kind="stable"):
        if chances[pair] < _LEAST_CONFIDENCE and listed >= _LISTED_HOWEVER_UNSURE:
            return
        if evidence.is_possible(pair):
            listed += 1
            proposal = Proposal(thesaurus.name, "related", *evidence.uris(pair))
            yield Suggestion(proposal, float(chances[pair]), evidence.reason(pair))


def _bags(groups: Sequence[Sequence[str]], language: str) -> list[csr_array]:
    """For each group of texts, which text holds which lemma. The groups share their columns."""
    columns: dict[str, int] = {}
    cells = [
        {
            (row, columns.setdefault(lemma, len(columns)))
            for row, text in enumerate(texts)
            for lemma in content_lemmas(text, language)
        }
        for texts in groups
    ]
    return [adjacency(sorted(group), (len(groups[0]), len(columns))) for group in cells]


def _idf(bags: csr_array) -> np.ndarray:
    return np.log((1 + bags.shape[0]) / np.maximum(bags.sum(axis=0), 1))


def _shared(left: csr_array, right: csr_array) -> csr_array:
    """Σ 1/log(1 + sharers) over the columns that two rows share, in either order."""
    sharers = np.maximum(left.sum(axis=0), right.sum(axis=0))
    weights = (sharers <= _MOST_SHARERS) / np.log1p(np.maximum(sharers, 1))
    kept = csr_array(left * weights)
    kept.eliminate_zeros()
    product = kept @ right.T
    return csr_array(product + product.T) / 2


def _at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return matrix[rows, columns] if rows.size else np.zeros(0)
