from typing import NamedTuple

import numpy as np
import pytest
from scipy.sparse import csr_array

from termloom.model.arrays import Strings
from termloom.model.codes import codes, digest, fingerprints
from termloom.model.columns import Columns, Lists, cells, tabulate
from termloom.model.memo import Memo


class Letter(NamedTuple):
    letter: str
    place: int


class Spelling:
    """A stage that notes which words it was asked to compute."""

    def __init__(self, memo):
        self.memo, self.blocks = memo, []

    def __call__(self, *words, **options):
        def spell(places):
            self.blocks.append(asked := [words[place] for place in places])
            letters = [[Letter(c, place) for place, c in enumerate(word)] for word in asked]
            sizes = csr_array(np.array([[len(word), 0.0] for word in asked]).reshape(-1, 2))
            return Columns(letters=tabulate(list[Letter], letters), sizes=sizes)

        self.blocks.clear()
        table = self.memo.rows("spelling", codes(words), spell, **options)
        assert table.sizes.toarray()[:, 0].tolist() == list(map(len, words))
        assert table.letters.sizes.tolist() == list(map(len, words))
        assert list(cells(table.letters.items)) == [(c, i) for w in words for i, c in enumerate(w)]
        return self.blocks


def test_only_missing_rows_are_computed_and_only_the_last_are_kept(tmp_path):
    spell = Spelling(Memo(tmp_path))
    assert spell("tax", "", "impôt", at_once=2) == [["tax", ""], ["impôt"]]
    assert spell("impôt", "levy", "tax", "tax") == [["levy"]]
    assert spell("impôt", "levy", "tax", "tax") == []
    assert spell("", "tax") == [[""]]
    assert spell() == []
    assert len(list(tmp_path.iterdir())) == 1


def test_a_memo_that_cannot_write_keeps_nothing(tmp_path):
    Spelling(Memo(tmp_path))("tax")
    reading, forgetful = Spelling(Memo(tmp_path, read_only=True)), Spelling(Memo())
    for _ in range(2):
        assert reading("tax", "levy") == [["levy"]]
        assert forgetful("tax", "levy") == [["tax", "levy"]]


def test_a_whole_result_lasts_as_long_as_its_version_or_its_key(tmp_path):
    one, two, key = Memo(tmp_path, "one"), Memo(tmp_path, "two"), digest(np.arange(3))
    assert [memo.whole("a", lambda n=n: n) for n, memo in enumerate([one, one, two])] == [0, 0, 2]
    assert [memo.whole("b", lambda n=n: n, key) for n, memo in enumerate([one, two])] == [0, 0]
    assert two.within("../de").whole("a", lambda: 5) == 5
    assert not (tmp_path.parent / "de").exists()


@pytest.mark.parametrize(
    "column",
    [
        np.array([0.25, 0.5, 0.0, 0.25]),
        Strings.of(["ab", "ba", "", "ab"]),
        Lists.of([2, 2, 0, 2], np.array([1, 2, 2, 1, 1, 2])),
        csr_array(np.array([[1, 2], [2, 1], [0, 0], [1, 2]], np.float32)),
    ],
)
def test_only_equal_rows_share_a_fingerprint(column):
    first, swapped, empty, same = fingerprints(column).tolist()
    assert first == same and len({first, swapped, empty}) == 3
