import random
from dataclasses import replace

import numpy as np
import pytest

from loaders.records import Concept, Label, Thesaurus
from termloom.editor.cache import Cache
from termloom.editor.labels import views
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matching.answers import match_terms
from termloom.editor.matrices import lengths
from termloom.editor.placing.answers import place_terms
from termloom.errors import RequestError


def test_answers_depend_on_no_order_and_on_no_other_term(index, thesaurus, tmp_path):
    terms = ["motorcars", "sparrows", "trucks", "chapels", "USA"]
    concepts = random.Random(0).sample(thesaurus.concepts, len(thesaurus.concepts))
    shuffled = replace(thesaurus, concepts=concepts)
    built = LabelIndex.build(shuffled, "en", index.general, index.encoder)
    content = Cache(tmp_path, "basis").fetch("labels", "state", lambda _: built.content())
    other = LabelIndex.restore(content, index.general, index.encoder)
    for term, together in zip(terms, match_terms(index, terms, 2), strict=True):
        alone = match_terms(other, [term], 2)[0]
        assert [c.uri for c in alone] == [c.uri for c in together]
        assert [c.score for c in alone] == pytest.approx([c.score for c in together], abs=2e-4)


def test_a_cycle_of_untagged_concepts_is_enough(index):
    concepts = [Concept(a, [Label(a)], broader=[b]) for a, b in (("hen", "egg"), ("egg", "hen"))]
    tiny = LabelIndex.build(
        Thesaurus("farm", concepts=concepts), "en", index.general, index.encoder
    )
    assert match_terms(tiny, ["hens"], 1)[0][0].uri == "hen"
    assert place_terms(tiny, ["hen"], [""], 5) == [[]]


def test_a_thesaurus_with_nothing_in_use_is_refused(general):
    retired = Thesaurus("old", concepts=[Concept("a", [Label("a")], deprecated=True)])
    with pytest.raises(RequestError, match="no labelled concept"):
        LabelIndex.build(retired, "en", general, None)


def test_an_earlier_index_spares_its_labels_the_analysis(index, thesaurus, monkeypatch):
    added = Concept("kestrels", [Label("kestrels", "en")], broader=["birds of prey"])
    grown = replace(thesaurus, concepts=[*thesaurus.concepts[1:], added])
    afresh = LabelIndex.build(grown, "en", index.general, index.encoder)
    analysed, analyse = set(), views.analyse

    def noting(general, texts, *arguments, **options):
        analysed.update(texts)
        return analyse(general, texts, *arguments, **options)

    monkeypatch.setattr(views, "analyse", noting)
    updated = LabelIndex.build(grown, "en", index.general, index.encoder, earlier=index)
    assert analysed == {"kestrels"}
    for view, vectors in afresh.tables.names.items():
        assert np.max(lengths(updated.tables.names[view] - vectors)) < 1e-5
