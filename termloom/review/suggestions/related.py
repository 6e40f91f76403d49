"""Related links that a thesaurus lacks."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array, diags_array, triu

from graph.decisions import Proposal, Suggestion
from loaders.records import UNDETERMINED, Thesaurus, base_language
from termloom.decisions.draft import Draft
from termloom.model.general import General
from termloom.model.text.analysis import analyse
from termloom.model.text.words import content_lemmas
from termloom.review.suggestions.confidence import Examples, Logistic
from vectors.conceptual.operators import normalise
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import adjacency, row_entries

RelatedLink = frozenset[str]

# A word or a neighbour that more concepts share says little, and its pairs grow as a square.
_MOST_SHARERS = 50
_LEAST_CONFIDENCE = 0.1
_LISTED_HOWEVER_UNSURE = 50  # no pair is likely in a thesaurus that has no related link yet
_LINKS_TO_LEARN_FROM = 500
_ALL_WORDS = 0.99  # of a label, but for rounding
_CLOSE_MEANING = 0.6
_MOST_LISTED = 3  # grounds in a reason, and concepts in a ground


def missing_related(
    general: General, thesaurus: Thesaurus, language: str, model: Logistic | None = None
) -> Iterator[Suggestion]:
    """Thesauri relate concepts by habits of their own, so one with enough links is its own guide.

    A confidence is the chance that a pair with this evidence is a link that was hidden.
    """
    if sum(not concept.deprecated for concept in thesaurus.concepts) < 2:
        return
    concepts, links = Concepts(general, thesaurus, language), related_links(thesaurus)
    model = model or Logistic.shipped("related")
    if len(links) >= _LINKS_TO_LEARN_FROM:
        own = examples(concepts, links)
        if min(own.right.sum(), (~own.right).sum()) >= _LINKS_TO_LEARN_FROM / 10:
            model = Logistic.fit(own)
    pairs = _Pairs(concepts, links)
    chances = model.confidence(pairs.features)
    count = max(np.count_nonzero(chances >= _LEAST_CONFIDENCE), _LISTED_HOWEVER_UNSURE)
    for pair in np.argsort(-chances, kind="stable")[:count].tolist():
        ends = concepts.uris[pairs.first[pair]], concepts.uris[pairs.second[pair]]
        proposal = Proposal(thesaurus.name, "related", *ends)
        yield Suggestion(proposal, float(chances[pair]), pairs.reason(pair))


def related_links(thesaurus: Thesaurus) -> set[RelatedLink]:
    return {frozenset((c.uri, other)) for c in thesaurus.concepts for other in c.related}


def fifth_of(links: Iterable[RelatedLink], salt: str = "") -> set[RelatedLink]:
    return {link for link in links if zlib.crc32(salt.join(sorted(link)).encode()) % 5 == 0}


def examples(concepts: "Concepts", links: set[RelatedLink]) -> Examples:
    """The evidence once some links are hidden, and which pairs are those links."""
    hidden = fifth_of(links)
    pairs = _Pairs(concepts, links - hidden)
    return Examples(pairs.features, _at(concepts.matrix(hidden), pairs.first, pairs.second) > 0)


class Concepts:
    """The concepts in use, numbered by URI: their words and their hierarchy."""

    def __init__(self, general: General, thesaurus: Thesaurus, language: str) -> None:
        concepts = sorted((c for c in thesaurus.concepts if not c.deprecated), key=lambda c: c.uri)
        self.uris = [concept.uri for concept in concepts]
        self._rows = {uri: row for row, uri in enumerate(self.uris)}
        self.is_subject = np.array([not concept.heading for concept in concepts], dtype=float)
        self.broader = self._directed((c.uri, parent) for c in concepts for parent in c.broader)
        headings = {concept.uri for concept in thesaurus.concepts if concept.heading}
        self._parents = [set(concept.broader) - headings for concept in concepts]
        self._ancestors = lru_cache(maxsize=4096)(Draft(thesaurus).ancestors)

        self.labels = [c.label(language) if c.labels else "" for c in concepts]
        tags = language, UNDETERMINED
        definitions = [
            " ".join(note.text for note in c.notes if base_language(note.language) in tags)
            for c in concepts
        ]
        self.label_words, self.definition_words = _bags([self.labels, definitions], language)
        self.weighted_words = normalise(self.label_words * _idf(self.label_words))
        self.vectors = analyse(general, self.labels, language, nominal=True)

    def matrix(self, links: Collection[RelatedLink]) -> csr_array:
        """Symmetric."""
        return self._directed((a, b) for link in links for a in link for b in link if a != b)

    def are_kin(self, first: int, second: int) -> bool:
        """The hierarchy already joins a concept to its siblings, and to those above it."""
        a, b = self.uris[first], self.uris[second]
        are_siblings = not self._parents[first].isdisjoint(self._parents[second])
        return are_siblings or b in self._ancestors(a) or a in self._ancestors(b)

    def _directed(self, links: Iterable[tuple[str, str]]) -> csr_array:
        rows = self._rows
        return adjacency(
            [(rows[a], rows[b]) for a, b in links if a in rows and b in rows], len(rows)
        )


class _Pairs:
    """The pairs of concepts that share a neighbour or a word, and what speaks for each."""

    def __init__(self, concepts: Concepts, links: Collection[RelatedLink]) -> None:
        self._concepts, self._related = concepts, concepts.matrix(links)
        related, broader = self._related, concepts.broader
        hierarchy = broader + broader.T
        shared = {
            "shared relatives": _shared(related, related),
            "relatives of parents and children": _shared(related, hierarchy),
            "shared categories": _shared(broader, broader),
            "shared words": _shared(concepts.label_words, concepts.label_words),
            "words in a definition": _shared(concepts.label_words, concepts.definition_words),
        }
        self.first, self.second = first, second = self._unlinked(sum(shared.values()))
        relatives, children = np.log1p(related.sum(axis=1)), np.log1p(broader.sum(axis=0))
        self.features = {
            **{name: np.tanh(_at(matrix, first, second)) for name, matrix in shared.items()},
            "meaning": dots(concepts.vectors, first, concepts.vectors, second),
            "wording": dots(concepts.weighted_words, first, concepts.weighted_words, second),
            "label within label": self._covered(concepts.label_words) ** 4,
            "label within definition": self._covered(concepts.definition_words) ** 4,
            "fewer relatives": np.minimum(relatives[first], relatives[second]),
            "more relatives": np.maximum(relatives[first], relatives[second]),
            "more children": np.maximum(children[first], children[second]),
        }

    def reason(self, pair: int) -> str:
        features = {name: column[pair] for name, column in self.features.items()}
        relatives = self._in_common(self._related, pair)
        parents = self._in_common(self._concepts.broader, pair)
        within_label = features["label within label"] > _ALL_WORDS
        within_definition = features["label within definition"] > _ALL_WORDS
        through_kin = features["relatives of parents and children"]
        grounds = {
            f"both are related to {relatives}": relatives,
            "one's name is part of the other's": within_label,
            "one is named in the other's definition": within_definition,
            "their names share a word": features["wording"] and not within_label,
            f"both are filed under {parents}": parents,
            "one is related to a parent or child of the other": through_kin,
            "their names are close in meaning": features["meaning"] > _CLOSE_MEANING,
        }
        found = [ground for ground, holds in grounds.items() if holds][:_MOST_LISTED]
        return "; ".join(found) or "one's definition shares words with the other's name"

    def _unlinked(self, shared: csr_array) -> tuple[np.ndarray, np.ndarray]:
        subjects = diags_array(self._concepts.is_subject)
        unrelated = shared - shared.multiply(self._related)
        pairs = csr_array(triu(subjects @ unrelated @ subjects, 1))
        pairs.sort_indices()
        first, second = pairs.nonzero()
        are_kin = np.fromiter(map(self._concepts.are_kin, first.tolist(), second.tolist()), bool)
        return first[~are_kin], second[~are_kin]

    def _covered(self, texts: csr_array) -> np.ndarray:
        """The share of one's label that the other's text holds, in the better direction."""
        shares, first, second = self._concepts.weighted_words.power(2), self.first, self.second
        return np.maximum(dots(shares, first, texts, second), dots(shares, second, texts, first))

    def _in_common(self, links: csr_array, pair: int) -> str:
        one, _ = row_entries(links, self.first[pair])
        other, _ = row_entries(links, self.second[pair])
        rows = sorted(set(one.tolist()).intersection(other.tolist()))[:_MOST_LISTED]
        return " and ".join(f'"{self._concepts.labels[row]}"' for row in rows)


def _bags(groups: Sequence[Sequence[str]], language: str) -> list[csr_array]:
    """For each group of texts, which text holds which lemma. The groups share their columns."""
    columns: dict[str, int] = {}
    cells = [
        [
            (row, columns.setdefault(lemma, len(columns)))
            for row, text in enumerate(texts)
            for lemma in content_lemmas(text, language)
        ]
        for texts in groups
    ]
    return [adjacency(group, (len(groups[0]), len(columns))) for group in cells]


def _idf(bags: csr_array) -> np.ndarray:
    return np.log((1 + bags.shape[0]) / np.maximum(bags.sum(axis=0), 1))


def _shared(left: csr_array, right: csr_array) -> csr_array:
    """Σ 1 / log(1 + sharers) over the columns that two rows share, in either order.

    Source: Adamic and Adar, "Friends and neighbors on the Web", 2003.
    """
    sharers = np.maximum(left.sum(axis=0), right.sum(axis=0))
    weights = (sharers <= _MOST_SHARERS) / np.log1p(np.maximum(sharers, 1))
    kept = csr_array(left * weights)
    kept.eliminate_zeros()
    product = kept @ right.T
    return csr_array(product + product.T) / 2


def _at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return matrix[rows, columns] if rows.size else np.zeros(0)
