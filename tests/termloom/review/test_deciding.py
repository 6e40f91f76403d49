import pytest

from graph.decisions import Proposal, Suggestion, queue_suggestions, read_decisions
from termloom.errors import RequestError
from termloom.review import workflows
from termloom.review.corrections import Correction
from termloom.review.worklist import KINDS, Selection

E = "https://example.org/economics/"
OPPOSITES = Proposal("economics", "opposite", E + "direct-tax", E + "indirect-tax").id
LABEL = Proposal("economics", "label", "price of money", E + "interest-rate", "en").id


def waiting(cli, *kinds):
    selection = Selection(kinds or ("synonyms", "opposites", "answers"))
    return [s.proposal.id for s in workflows.open_worklist(cli.workspace, None, selection, None)[1]]


def edge(cli, a, b):
    rows = cli.cypher(
        """MATCH (:Term {key: $a})-[r:SYNONYM_OF|ANTONYM_OF {space: 'economics'}]-(:Term {key: $b})
        RETURN properties(r) AS r""",
        a=a,
        b=b,
    )
    return rows[0]["r"] if rows else None


def standing(cli):
    return {
        (row["verdict"], row["suggestion"])
        for row in workflows.decision_log(cli.workspace, None, False)
    }


def test_suggest_ranks_one_list_with_a_confidence_and_a_reason_for_each(editor):
    rows = editor.json("suggest", "--no-encoder", "--top", 1000)
    confidences = [row["confidence"] for row in rows]
    assert confidences == sorted(confidences, reverse=True)
    assert all(0 < row["confidence"] <= 1 and row["reason"] for row in rows)
    assert len({row["id"] for row in rows}) == len(rows)
    assert {OPPOSITES, LABEL} <= {row["id"] for row in rows}
    assert {"label", "opposite", "related", "correspondence"} <= {row["relation"] for row in rows}
    assert not [row for row in rows if row["subject"] == row["target"]]


def test_a_rare_variant_of_an_opposite_is_marked_down(editor):
    _, found = workflows.open_worklist(editor.workspace, None, Selection(["opposites"]), None)
    terms = {s.proposal.a: s for s in found if s.proposal.relation == "contrary"}
    assert terms["wealthiness"].confidence <= 0.5 < terms["disinflation"].confidence
    assert "is a rare word for “wealth”" in terms["wealthiness"].reason


def test_what_was_rejected_in_cypher_is_not_offered_through_other_labels(editor):
    opposites = Proposal("economics", "opposite", E + "deflation", E + "inflation").id
    as_label = Proposal("economics", "label", "price of money", E + "interest-rate", "en")
    queue_suggestions(editor.workspace.store, [Suggestion(as_label, 0.5, "why")])
    assert {opposites, LABEL} <= set(waiting(editor))
    editor("query", "reject-link", "inflation", "deflation", "--write")
    editor("query", "reject-link", "price of money", "interest rate", "--write")
    assert not {opposites, LABEL} & set(waiting(editor))


def test_an_unknown_kind_or_id_is_one_sentence(editor):
    assert ", ".join(KINDS) in editor.error("suggest", "--kind", "typos")
    assert "No suggestion has the id 12" in editor.error("review", "accept", "12")


def test_accepting_marks_the_edge_at_once_and_undoing_unmarks_it(editor):
    [row] = editor.json("review", "accept", OPPOSITES.upper(), "--note", "=so `it` is")
    assert (row["verdict"], row["note"]) == ("accepted", "=so `it` is")
    assert edge(editor, "direct tax", "indirect tax")["status"] == "accepted"
    assert OPPOSITES not in waiting(editor)

    editor("review", "undo")
    assert edge(editor, "direct tax", "indirect tax")["status"] == "proposed"
    assert OPPOSITES in waiting(editor)
    assert [d.verdict for d in read_decisions(editor.workspace.store)] == ["accepted", "undone"]


def test_rejecting_removes_the_edge_and_undoing_brings_it_back(editor):
    before = edge(editor, "price of money", "interest rate")
    workflows.decide(editor.workspace, None, [LABEL], "rejected")
    assert edge(editor, "price of money", "interest rate") is None
    assert LABEL not in waiting(editor)
    workflows.undo(editor.workspace, None, [LABEL])
    assert edge(editor, "price of money", "interest rate") | {"run": 0} == before | {"run": 0}


def test_a_change_of_mind_needs_no_undo(editor):
    for verdict in ("rejected", "accepted"):
        workflows.decide(editor.workspace, None, [LABEL], verdict)
    assert edge(editor, "price of money", "interest rate")["status"] == "accepted"


def test_a_correction_rejects_the_suggestion_and_is_undone_with_it(editor):
    correction = Correction(relation="concept", subject="Price of money", target="TAX")
    rows = workflows.decide(editor.workspace, None, [LABEL], "accepted", "", correction)
    assert standing(editor) == {
        ("rejected", '"price of money" is another name of "interest rate"'),
        ("accepted", '"Price of money" is a new concept under "tax"'),
    }
    assert rows[1]["uri"].startswith(E + "new-")
    workflows.undo(editor.workspace, None, [rows[1]["id"]])
    assert standing(editor) == set()


def test_accepting_a_concept_again_adds_translations_and_keeps_its_uri(editor, caplog):
    proposal = Proposal("economics", "concept", "tithe", E + "tax", "en")
    queue_suggestions(editor.workspace.store, [Suggestion(proposal, 0.5, "why")])
    notice = editor("review", "accept", proposal.id, "--uri", E + "tithe").stderr
    assert f"review accept {proposal.id} --translation fr=LABEL" in notice
    for translation in ("fr=dime", "de=Zehnt", "FR = dîme"):
        correction = Correction(translations=[translation])
        [row] = workflows.decide(editor.workspace, None, [proposal.id], "accepted", "", correction)
    assert (row["uri"], row["translations"]) == (E + "tithe", ("fr=dîme", "de=Zehnt"))
    assert "--translation" not in caplog.text


def test_what_would_damage_the_thesaurus_is_refused_and_nothing_is_saved(editor):
    assert "makes a cycle" in editor.error("review", "add", "broader", "tax", "direct tax")
    with pytest.raises(RequestError, match='already a label of "inflation"'):
        workflows.decide(
            editor.workspace, None, [LABEL], "accepted", "", Correction(subject="Inflation")
        )
    assert read_decisions(editor.workspace.store) == []


def test_a_list_that_cypher_gave_as_one_text_is_read_as_one_item(editor):
    editor.cypher(
        """CREATE (:Termloom:Decision {space: 'economics', relation: 'concept', a: 'tithe', b: $b,
        language: 'en', translations: 'fr=dîme', verdict: 'accepted', at: datetime()})""",
        b=E + "tax",
    )
    [decision] = read_decisions(editor.workspace.store)
    assert decision.proposal.translations == ("fr=dîme",)


def test_a_term_that_was_settled_one_way_is_not_offered_another(editor):
    as_label = Proposal("economics", "label", "levy", E + "tax", "en")
    as_concept = as_label._replace(relation="concept")
    queue_suggestions(
        editor.workspace.store, [Suggestion(p, 0.5, "why") for p in (as_label, as_concept)]
    )
    assert set(waiting(editor, "answers")) == {as_label.id, as_concept.id}
    workflows.decide(editor.workspace, None, [as_concept.id], "accepted")
    assert waiting(editor, "answers") == []


def test_a_decision_written_in_cypher_counts(editor):
    editor.cypher(
        """CREATE (:Termloom:Decision {space: 'economics', relation: 'opposite', a: $b, b: $a,
        verdict: 'rejected', at: datetime()}), (:Termloom:Decision {verdict: 'perhaps'})""",
        a=E + "direct-tax",
        b=E + "indirect-tax",
    )
    assert OPPOSITES not in waiting(editor)
