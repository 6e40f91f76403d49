"""Word-by-word evidence: which of a term's words a concept's names account for, and the reverse.

Whole-text vectors put "import quota" and "export quota" side by side. Aligning the words shows
that one is left over on each side.

An array of words has a row for each place in a text or name, and -1 where that has no word.
"""

from collections.abc import Sequence

import numpy as np

from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.labels.spelling import content_words, letter_grams, stem
from termloom.editor.labels.stems import padded
from termloom.editor.labels.views import WORD_VIEWS
from termloom.editor.matrices import Vectors, cosines, group_max
from termloom.editor.ranking.ranker import Features
from termloom.editor.ranking.shortlist import Linked
from termloom.model.text.grammar import grammar
from vectors.conceptual.rows import row_sizes

_OPPOSED = 0.1
_SHORT_WORD = 3  # letter sequences added to a word's own, as a short one lies in many by chance


class Alignment:
    """`likeness` has a matrix for each way of likening words: the thesaurus's stems by the texts'
    words, with a last row and column of zeros for -1 to read.
    """

    def __init__(self, index: LabelIndex, texts: Sequence[str]) -> None:
        self.index = index
        spelled = [content_words(text, index.language) for text in texts]
        words = sorted({word for text in spelled for word in text})
        numbers = {word: number for number, word in enumerate(words)}
        self.words = padded([[numbers[word] for word in text] for text in spelled]).T
        stems = np.array([index.stems.number(stem(w, index.language)) for w in words], np.int32)
        self.weights = np.append(index.stems.rarity[stems], 0)[self.words]

        vectors = index.views.embed(words, WORD_VIEWS)
        self.likeness = _likeness(index, words, stems, vectors)
        antonyms = vectors["senses"] @ index.general.relation("antonym")
        self.opposed = cosines(index.tables.words["senses"], antonyms) > _OPPOSED

    def features(self, names: Linked) -> Features:
        """For each way of likening words, how the candidate's best name lines up with the text."""
        stems = self.index.stems
        pairs = _WordPairs(stems.of_names[names.targets].T, self.words[:, names.texts])
        name_weights = np.where(pairs.name_words >= 0, stems.rarity[pairs.name_words], 0)
        text_weights = self.weights[:, names.texts]
        name_heads, text_heads = self._heads(pairs.name_words), self._heads(pairs.text_words)

        features: Features = {}
        for way, likeness in self.likeness.items():
            of_name, of_text = pairs.best(likeness)
            name_share, text_share = _share(of_name, name_weights), _share(of_text, text_weights)
            best = names.argmax(text_share + name_share)
            features |= {
                f"text in name by {way}": text_share[best],
                f"name in text by {way}": name_share[best],
                f"worst text word by {way}": _worst(of_text, pairs.text_words)[best],
                f"worst name word by {way}": _worst(of_name, pairs.name_words)[best],
                f"heads by {way}": likeness[name_heads[best], text_heads[best]],
                f"any name in text by {way}": names.max(name_share),
                f"text in all names by {way}": self._covered(names, of_text),
            }
        # `best` and `of_text` are now those of the last way, "any".
        head_places = (pairs.text_words == text_heads).argmax(axis=0)
        is_unknown = self.weights == stems.rarity[stems.unknown]
        return features | {
            "head of text found": names.max(of_text[head_places, np.arange(len(head_places))]),
            "opposed words": pairs.any(self.opposed)[best],
            "words in name": (pairs.name_words >= 0).sum(axis=0)[best],
            "rarity of name": name_weights.sum(axis=0)[best],
            "kind of name": self.index.catalogue.kinds[names.targets[best]],
            "unknown words": is_unknown.sum(axis=0)[:, None],
            "words in text": (self.words >= 0).sum(axis=0)[:, None],
            "rarity of text": self.weights.sum(axis=0)[:, None],
        }

    def surroundings(self, concepts: Linked, present: np.ndarray) -> np.ndarray:
        """The share of each text that some concepts' names account for between them."""
        distinct, rows = np.unique(concepts.targets, return_inverse=True)
        by_concept = group_max(self.index.stems.of_concepts[distinct], self.likeness["any"])
        return self._covered(concepts, by_concept[rows, self.words[:, concepts.texts]] * present)

    def same_head(self, concepts: Linked) -> np.ndarray:
        """How like the text's head word is that of each concept's preferred name."""
        heads = self._heads(self.index.stems.of_names[self.index.catalogue.preferred].T)
        text_heads = self._heads(self.words)
        return self.likeness["any"][heads[concepts.targets], text_heads[concepts.texts]]

    def _covered(self, items: Linked, found: np.ndarray) -> np.ndarray:
        """The share of the text that each candidate has, taking its best item for each word."""
        return _share(np.array([items.max(row) for row in found]), self.weights[..., None])

    def _heads(self, words: np.ndarray) -> np.ndarray:
        if grammar(self.index.language).head_last is False:
            return words[0]
        return words[(words >= 0).sum(axis=0) - 1, np.arange(words.shape[1])]


class _WordPairs:
    """Every word of a name with every word of its text, for many names. Most places are empty."""

    def __init__(self, name_words: np.ndarray, text_words: np.ndarray) -> None:
        self.name_words, self.text_words = name_words, text_words
        filled = (name_words >= 0)[:, None] & (text_words >= 0)
        name_places, text_places, self._items = np.nonzero(filled)
        count = name_words.shape[1]
        self._in_name = name_places * count + self._items
        self._in_text = text_places * count + self._items
        self._cells = name_words.take(self._in_name), text_words.take(self._in_text)

    def best(self, likeness: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each word of the names, and of the texts, its greatest likeness to the other's."""
        values = likeness[self._cells]
        of_name, of_text = np.zeros((2, *self.name_words.shape), np.float32)
        np.maximum.at(of_name.ravel(), self._in_name, values)
        np.maximum.at(of_text.ravel(), self._in_text, values)
        return of_name, of_text

    def any(self, related: np.ndarray) -> np.ndarray:
        """Whether any word of each name is related to one of its text."""
        return np.bincount(self._items, related[self._cells], self.name_words.shape[1]) > 0


def _likeness(
    index: LabelIndex, words: list[str], stems: np.ndarray, vectors: dict[str, Vectors]
) -> dict[str, np.ndarray]:
    views = {view: cosines(index.tables.words[view], vectors[view]) for view in vectors}
    substitutes = index.stems.substitutes[stems][:, : index.stems.unknown].T.toarray(order="C")
    ways = {
        "stem": np.zeros_like(substitutes),
        "spelling": np.maximum(views["spelling"], _within(index, words)),
        "synonym": np.maximum(np.sqrt(views["senses"]), substitutes),
        "theme": views["theme"],
        "entries": views["entries"],
    }
    if index.encoder:
        ways["encoder"] = views["encoder"]
    meaning = views[index.views.common_meaning] ** 2
    ways["any"] = np.maximum(np.maximum(ways["spelling"], ways["synonym"]), meaning)

    known = np.flatnonzero(stems != index.stems.unknown)
    likeness = np.zeros((len(ways), index.stems.unknown + 1, len(words) + 1), np.float32)
    for matrix, found in zip(likeness, ways.values(), strict=True):
        np.maximum(found, 0, out=matrix[:-1, :-1])
        matrix[stems[known], known] = np.maximum(matrix[stems[known], known], 1)
    return dict(zip(ways, likeness, strict=True))


def _within(index: LabelIndex, words: list[str]) -> np.ndarray:
    """How far the shorter of two words lies within the longer, as in a German compound."""
    ours, theirs = index.word_grams, letter_grams(words)
    shared = (ours @ theirs.T.tocsr()).tocoo()
    shorter = np.minimum(row_sizes(ours)[shared.row], row_sizes(theirs)[shared.col])
    shared.data = (shared.data / (shorter + _SHORT_WORD).astype(np.float32)) ** 2
    return shared.toarray()


def _share(found: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return (found * weights).sum(axis=0) / np.maximum(weights.sum(axis=0), 1e-6)


def _worst(found: np.ndarray, words: np.ndarray) -> np.ndarray:
    return np.where(words >= 0, found, 1).min(axis=0)
