import math
import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from loaders.records import Concept, Label, Thesaurus
from termloom.model.emergence import THRESHOLD, emerge
from termloom.model.emergence.candidates import candidate_pairs, neighbours
from termloom.model.emergence.terms.meanings import Meanings
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.speciality import learn_speciality


def test_every_link_is_complete_and_stored_once(example):
    identities = [(link.a, link.b, link.language, link.context) for link in example.links]
    assert len(set(identities)) == len(identities) > 100
    senses = set(example.speciality.senses)
    for link in example.links:
        assert link.a < link.b and link.space == "economics"
        assert THRESHOLD <= link.score <= 1 and 0 <= link.angle <= math.pi / 2 + 1e-3
        assert link.reason and link.because
        assert (link.kind is None) == (link.relation == "synonym")
        ends = link.sense_a, link.sense_b
        assert any(end in senses for end in ends)
        assert all(end in senses or example.general.sense_row(end) >= 0 for end in ends)


def test_the_order_of_the_input_changes_nothing(example):
    def shuffled(items):
        return random.Random(1).sample(items, len(items))

    concepts = [replace(c, labels=shuffled(c.labels)) for c in shuffled(example.thesaurus.concepts)]
    glossaries = [replace(g, senses=shuffled(g.senses)) for g in example.glossaries]
    thesaurus = replace(example.thesaurus, concepts=concepts)
    assert emerge(example.general, example.speciality, thesaurus, glossaries) == example.links


def test_candidates_grow_with_the_number_of_siblings_not_its_square(general, field):
    words = [key for key in general.index("en") if key.isalpha() and key.islower()][::60][:1000]
    thesaurus = field.outline("policy\n" + "".join(f" {word} policy\n" for word in words))
    speciality = learn_speciality(general, thesaurus)
    profiles = Profiles(Meanings(general, speciality, lambda: (thesaurus, [])), "en")
    assert len(candidate_pairs(profiles)) < 5 * len(words)


def test_many_newcomers_find_their_neighbours_through_the_index(example, monkeypatch):
    exact = set(map(tuple, neighbours.newcomers(Profiles(example.meanings, "en")).tolist()))
    monkeypatch.setattr(neighbours, "_WORTH_INDEXING", 0)
    indexed = set(map(tuple, neighbours.newcomers(Profiles(example.meanings, "en")).tolist()))
    assert len(indexed & exact) > 0.7 * len(indexed) > 20


_WORDS = "tax non of the - ( ) & C++ hot cold 3 é 税 GDP , s"
_LABELS = st.builds(
    Label,
    st.lists(st.sampled_from(_WORDS.split()), max_size=4).map(" ".join),
    st.sampled_from(["en", "en-GB", "de", "und", "zh"]),
    st.sampled_from(["preferred", "alternative", "hidden"]),
)


@settings(max_examples=20)
@given(st.lists(st.lists(_LABELS, max_size=3), min_size=1, max_size=4))
def test_any_labels_give_well_formed_links(example, labels):
    concepts = [Concept(f"urn:{n}", own, broader=[f"urn:{n // 2}"]) for n, own in enumerate(labels)]
    made = type(example)(example.general, Thesaurus("odd", concepts=concepts))
    terms = {term.key for term in made.speciality.terms}
    assert all(link.a < link.b and terms & {link.a, link.b} for link in made.links)
    others = {label.text for own in labels for label in own if label.kind != "preferred"}
    assert set(made.classes()) == others
