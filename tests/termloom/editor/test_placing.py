from termloom.editor.placing.answers import place_terms


def test_a_new_concept_gets_a_parent_and_a_category(index):
    [found] = place_terms(index, ["sparrows"], [""], 99)
    assert next(c.uri for c in found if not c.heading) in ("songbirds", "birds")
    assert next(c.uri for c in found if c.heading) == "zoology"


def test_a_definition_places_a_word_that_says_nothing(index):
    definitions = ["A building in which grain is stored.", "An insect with four wings."]
    answers = place_terms(index, ["zorbet", "zorbet"], definitions, 1)
    assert [found[0].uri for found in answers] == ["buildings", "insects"]


def test_a_concept_is_never_placed_under_itself_or_its_descendants(index):
    [found] = place_terms(index, ["birds"], [""], 99)
    assert found and not {c.uri for c in found} & {"birds", "songbirds", "finches"}


def test_the_best_of_each_kind_is_kept_and_a_rejected_one_is_not(index):
    [every] = place_terms(index, ["sparrows"], [""], 99)
    first, second, *_ = (c.uri for c in every if not c.heading)
    [found] = place_terms(index, ["sparrows"], [""], 1, {"sparrows": {first}})
    assert {c.uri for c in found} == {second, "zoology"}
