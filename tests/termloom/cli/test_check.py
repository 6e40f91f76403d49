import json

import pytest
from typer.testing import CliRunner

from termloom.cli.app import app
from termloom.errors import RequestError

FAULTY = "id,label,broader\n1,hen,2\n2,egg,1\n3,\x1b[2Jnest,\n"


@pytest.fixture
def check(tmp_path):
    def check(table, *options):
        (tmp_path / "farm.csv").write_text(table, "utf-8")
        arguments = ["-w", str(tmp_path / "workspace"), "check", str(tmp_path / "farm.csv")]
        return CliRunner().invoke(app, [*arguments, *options], catch_exceptions=False)

    return check


def test_findings_leave_the_status_zero_and_start_no_server(check, tmp_path):
    result = check(FAULTY)
    assert result.exit_code == 0
    assert "a cycle through “hen”, “egg”" in result.stdout
    assert result.stdout.endswith("farm (csv): 3 concepts, 1 error, 1 warning, 2 notes\n")
    assert "\x1b" not in result.stdout
    assert not (tmp_path / "workspace").exists()


def test_strict_fails_on_errors_and_warnings_but_not_on_notes(check):
    assert check(FAULTY, "--strict").exit_code == 1
    assert check(FAULTY, "--strict", "--ignore", "cycle").exit_code == 1
    assert check(FAULTY, "--strict", "--ignore", "cycle", "--ignore", "warning").exit_code == 0


def test_json_with_top_still_counts_everything(check):
    report = json.loads(check(FAULTY, "--json", "--top", "1").stdout)
    (cycle,) = report["findings"]
    assert (report["concepts"], report["counts"]["orphan"]) == (3, 1)
    assert cycle["concepts"] == ["urn:termloom:farm:1", "urn:termloom:farm:2"]
    assert (cycle["code"], cycle["severity"]) == ("cycle", "error")


def test_only(check):
    assert json.loads(check(FAULTY, "--json", "--only", "orphan").stdout)["counts"] == {"orphan": 1}
    with pytest.raises(RequestError, match="“orfan” is no code"):
        check(FAULTY, "--only", "orfan")


def test_wordnet_opposites_in_a_synonym_rule(check):
    rules = "imports, exports, trade\ncheap => expensive\ncouch, sofa\n"
    report = json.loads(check(rules, "--json", "--only", "error").stdout)
    assert report["counts"] == {"opposites-in-rule": 2}
