import csv

import pytest
from openpyxl import Workbook, load_workbook

from graph.decisions import Proposal, Suggestion, queue_suggestions, read_decisions
from termloom.errors import RequestError
from termloom.review import workflows
from termloom.review.worklist import Selection

E = "https://example.org/economics/"
TERMS = ["=levy", "impôt, direct", "1.10", "toll"]
EXPECTED = {
    ("accepted", '"=levy" is another name of "tax"', "déjà vu; twice"),
    ("rejected", '"impôt, direct" is another name of "tax"', ""),
    ("rejected", '"1.10" is another name of "tax"', ""),
    ("accepted", '"1.10" is a new concept under "direct tax"', ""),
}


def send_answers(editor, file):
    workflows.send(editor.workspace, None, Selection(["answers"]), None, file, overwrite=False)


@pytest.fixture
def sent(editor, tmp_path):
    """The rows of a workbook of four answers, three of them decided."""
    suggestions = [
        Suggestion(Proposal("economics", "label", term, E + "tax", "en"), 0.9 - i / 10, "why")
        for i, term in enumerate(TERMS)
    ]
    queue_suggestions(editor.workspace.store, suggestions)
    send_answers(editor, tmp_path / "out.xlsx")
    sheet = load_workbook(tmp_path / "out.xlsx").active
    assert sheet["C2"].data_type == "s"
    header, *values = sheet.iter_rows(values_only=True)
    rows = [dict(zip(header, row, strict=True)) for row in values]
    rows[0].update(decision="accept", note="déjà vu; twice")
    rows[1].update(decision="reject")
    rows[2].update(decision="accept", relation="concept", target="Direct tax")
    return rows


def table(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def as_xlsx(path, lines):
    workbook = Workbook()
    workbook.active.append(["A sheet of the colleague's own"])
    sheet = workbook.create_sheet("Renamed")
    for line in lines:
        sheet.append(line)
    for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    workbook.save(path.with_suffix(".xlsx"))
    return path.with_suffix(".xlsx")


def as_text(path, lines, delimiter, encoding):
    with path.with_suffix(".csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(lines)
    return path.with_suffix(".csv")


def rearranged(rows):
    spelt = {"accept": " Yes ", "reject": False}
    rows = [row | {"decision": spelt.get(row["decision"]), "Who": "Kim"} for row in reversed(rows)]
    header, *lines = (line[::-1] for line in table(rows))
    return [["Review, week 2"], [], [name.upper() for name in header], [], *lines, [None] * 3]


def sorted_without_details(rows):
    return table([row | {"details": rows[0]["details"]} for row in rows])


SAVES = {
    "xlsx": lambda path, rows: as_xlsx(path, table(rows)),
    "rearranged": lambda path, rows: as_xlsx(path, rearranged(rows)),
    "hidden column left behind by a sort": lambda p, rows: as_xlsx(p, sorted_without_details(rows)),
    "hidden column deleted": lambda path, rows: as_xlsx(path, [line[:-1] for line in table(rows)]),
    "semicolons": lambda path, rows: as_text(path, table(rows), ";", "utf-8-sig"),
    "unicode text": lambda path, rows: as_text(path, rearranged(rows), "\t", "utf-16"),
    "windows": lambda path, rows: as_text(path, table(rows), ",", "cp1252"),
}


def decided(editor):
    rows = workflows.decision_log(editor.workspace, None, everything=False)
    return {(row["verdict"], row["suggestion"], row["note"]) for row in rows}


@pytest.mark.parametrize("save", SAVES)
def test_the_same_decisions_however_the_workbook_was_saved(editor, sent, tmp_path, save):
    outcome = workflows.receive(editor.workspace, None, SAVES[save](tmp_path / "in", sent), False)
    assert (outcome["problems"], outcome["skipped"]) == ([], 1)
    assert decided(editor) == EXPECTED


def test_it_comes_back_after_its_suggestions_have_gone_and_may_come_twice(editor, sent, tmp_path):
    editor.cypher("MATCH (s:Termloom:Suggestion) DELETE s")
    file = as_xlsx(tmp_path / "in", table(sent))
    assert editor.json("review", "receive", file)["accepted"] == 2
    assert workflows.receive(editor.workspace, None, file, False)["known"] == 3
    assert decided(editor) == EXPECTED
    assert len(read_decisions(editor.workspace.store)) == len(EXPECTED)


def test_bad_rows_are_named_and_the_others_are_taken(editor, sent, tmp_path):
    sent[1]["decision"], sent[2]["target"], sent[3]["target"] = "x", "taxidermy", "direct tax"
    own = dict.fromkeys(sent[0]) | {"decision": "accept", "relation": "Related"}
    rows = [*sent, own | {"subject": "tax", "target": "inflation"}]
    done = editor("review", "receive", as_xlsx(tmp_path / "in", table(rows)), status=1)
    assert 'row 3: "x" is not a decision' in done.stderr
    assert 'row 4: economics has no concept "taxidermy"' in done.stderr
    assert "row 5: The row was changed but has no decision" in done.stderr
    assert {text for _, text, _ in decided(editor)} == {
        '"=levy" is another name of "tax"',
        '"tax" and "inflation" are related',
    }


def test_a_late_workbook_does_not_overrule_a_decision_unless_asked(editor, sent, tmp_path):
    workflows.decide(editor.workspace, None, [sent[0]["id"]], "rejected")
    file = as_xlsx(tmp_path / "in", table(sent))
    [problem] = workflows.receive(editor.workspace, None, file, False)["problems"]
    assert "already rejected" in problem
    workflows.receive(editor.workspace, None, file, overwrite=True)
    assert decided(editor) == EXPECTED


def test_sending_does_not_replace_a_file_that_may_hold_answers(editor, sent, tmp_path):
    with pytest.raises(RequestError, match="--overwrite"):
        send_answers(editor, tmp_path / "out.xlsx")


@pytest.mark.parametrize("text", ["", "a,b\n1,2\n"])
def test_a_file_that_is_no_workbook_of_ours_is_refused(demo, tmp_path, text):
    (tmp_path / "other.csv").write_text(text)
    with pytest.raises(RequestError, match="holds no suggestions"):
        workflows.receive(demo.workspace, None, tmp_path / "other.csv", False)
