import numpy as np

from termloom.editor.cache import Cache


def test_only_a_new_state_is_made_and_only_its_own_basis_is_reused(tmp_path):
    given = []

    def make(earlier):
        given.append(earlier.get("group", {}).get("count"))
        return {"group": {"count": len(given), "values": np.arange(len(given))}}

    for basis, state in ("a1", "a1", "a2", "b2"):
        content = Cache(tmp_path, basis).fetch("file", state, make)
    assert given == [None, 1, None]
    assert content["group"]["values"].tolist() == [0, 1, 2]
    assert len(list(tmp_path.iterdir())) == 1
