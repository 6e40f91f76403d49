import numpy as np

from termloom.model.pairs.readings import Profiles
from termloom.model.pairs.texts import read_texts


def test_listed_and_analysed_texts_keep_their_places(general):
    texts = ["urban taxes", "tax", "xqzt", "Tax", "not happy", "urban taxes", "happy"]
    together = read_texts(general, texts, "en")
    assert together.negated.tolist() == [text == "not happy" for text in texts]
    for row, text in enumerate(texts):
        assert (together.vectors[[row]] != read_texts(general, [text], "en").vectors).nnz == 0


def test_the_kept_opposites_of_a_term_are_those_of_any_reading_like_it(general):
    listed = read_texts(general, ["tawdry", "hot", "legal"], "en")
    fields = (getattr(listed, name) for name in Profiles._fields)
    made = listed.replaced(np.array([0, 1, 2]), Profiles(*fields))
    for source in ("stated", "emergent"):
        assert listed.opposites(source).nnz > 6
        assert np.allclose(made.opposites(source).toarray(), listed.opposites(source).toarray())
