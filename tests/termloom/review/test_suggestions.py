import numpy as np
import pytest

from loaders.records import Concept, Correspondence, Label, Thesaurus
from termloom.decisions.draft import Draft
from termloom.review.suggestions.confidence import Examples, Logistic
from termloom.review.suggestions.correspondences import doubtful_correspondences
from termloom.review.suggestions.related import missing_related


@pytest.fixture(scope="module")
def general(demo):
    return demo.workspace.knowledge().general


def concept(name, broader="", related=()):
    return Concept(name, [Label(name, "en")], broader=[broader] * bool(broader), related=[*related])


def test_concepts_with_relatives_in_common_are_proposed_unless_the_hierarchy_joins_them(general):
    shared = ["bank", "debt", "risk"]
    concepts = [
        *(concept(name) for name in [*shared, "finance", "law", "owl"]),
        concept("loan", "finance", shared),
        concept("loan contract", "law", shared),
        concept("short loan", "loan", shared),
        concept("loan market", "finance", shared),
    ]
    found = missing_related(general, Thesaurus("t", concepts=concepts), "en")
    reasons = {s.proposal[2:4]: s.reason for s in found}
    assert 'both are related to "bank" and "debt" and "risk"' in reasons["loan", "loan contract"]
    assert not {("loan", "short loan"), ("loan", "loan market")} & reasons.keys()
    assert not [pair for pair in reasons if "owl" in pair]


@pytest.mark.parametrize("names", [[], ["owl"], ["owl", "tax"], ["of", "the"]])
def test_a_thesaurus_with_nothing_to_go_on_gets_no_related_link(general, names):
    thesaurus = Thesaurus("t", concepts=[concept(name) for name in names])
    assert list(missing_related(general, thesaurus, "en")) == []


def test_a_stated_correspondence_is_doubted_only_if_the_words_belie_it(general):
    heads = dict(zip(general.axis_labels, general.axes, strict=True))
    draft = Draft(Thesaurus("t", concepts=[concept("money"), concept("debt")]))
    stated = [Correspondence("money", heads["Money"]), Correspondence("debt", heads["Wind"])]
    [doubt] = doubtful_correspondences(general, draft, stated, "en")
    assert (doubt.proposal.a, doubt.alternatives[0]) == ("debt", heads["Debt"])
    assert doubt.confidence < 0.3


def test_fitting_finds_the_model_that_made_the_examples():
    random = np.random.default_rng(0)
    features = {"for": random.random(50_000), "against": random.random(50_000)}
    chances = Logistic({"for": 3.0, "against": -1.0}, -4.0).confidence(features)
    fitted = Logistic.fit(Examples(features, random.random(50_000) < chances))
    assert fitted.weights == pytest.approx({"for": 3.0, "against": -1.0}, abs=0.15)
    assert (fitted.bias, fitted.damping) == (pytest.approx(-4.0, abs=0.15), 0.0)
