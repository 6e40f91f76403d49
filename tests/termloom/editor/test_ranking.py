import numpy as np
import pytest

from termloom.editor.indexing.evidence import subject_evidence
from termloom.editor.indexing.tables import SubjectTables
from termloom.editor.labels import label_index
from termloom.editor.matching.answers import match_terms
from termloom.editor.matching.evidence import match_evidence
from termloom.editor.matrices import runs
from termloom.editor.placing.evidence import place_evidence
from termloom.editor.ranking.ranker import shipped_ranker
from termloom.editor.ranking.shortlist import Linked, behind_best


def test_each_ranker_was_fitted_on_just_the_evidence_that_is_gathered(index):
    gathered = {
        "match": match_evidence(index, ["sparrows"]),
        "place": place_evidence(index, ["sparrows"], ["A small bird."]),
        "index": subject_evidence(SubjectTables.build(index), ["Owls hunt"])[0],
    }
    for task, evidence in gathered.items():
        assert sorted(evidence.features) == shipped_ranker(task, bool(index.encoder)).columns


def test_blocks_in_threads_give_the_answers_of_one(index, monkeypatch):
    terms = ["motorcars", "sparrows", "trucks", "chapels", "USA", "owl", "wasps"]
    together = match_terms(index, terms, 1)
    monkeypatch.setattr(label_index, "_LARGEST_BLOCK", 2)
    for [ours], [theirs] in zip(match_terms(index, terms, 1), together, strict=True):
        assert (ours.uri, ours.score) == (theirs.uri, pytest.approx(theirs.score, abs=2e-4))


def test_linked_items_are_summed_up_for_each_candidate():
    linked = Linked(runs([3, 0, 1]), np.array([[2, 1, 0]]))
    values = np.array([-2.0, 1, 5, 5])
    assert linked.targets.tolist() == [3, 0, 1, 2]
    assert linked.max(values).tolist() == [[-2, 0, 5]]
    assert linked.sum(values).tolist() == [[-2, 0, 11]]
    assert Linked(runs([3, 0, 1]), np.array([[2, 0]])).argmax(values).tolist() == [[0, 2]]


def test_only_the_best_candidate_leads():
    assert behind_best(np.array([[1, 4, 3], [2, 2, 0]])).tolist() == [[-3, 1, -1], [0, 0, -2]]
