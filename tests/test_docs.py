"""The README and the command reference say what the program does."""

import re
import shlex
from pathlib import Path

import pytest

from docs.commands import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TRANSCRIPTS = re.findall(r"(?m)^\$ termloom (.+)\n((?:[^$`\n].*\n)*)", PAGES[0].read_text("utf-8"))


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == reference(), "run `make docs`"


def test_every_command_has_an_example():
    sections = reference().split("\n## ")[1:]
    assert len(sections) > 30
    assert [s.splitlines()[0] for s in sections if "Example: termloom " not in s] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_named_modules_exist(page):
    text = page.read_text("utf-8")
    files = re.findall(r"`(\w+/[\w/]+\.py)`", text)
    modules = [name.replace(".", "/") for name in re.findall(r"-m (benchmarks[\w.]+)", text)]
    missing = [
        f for f in files if not any((base / f).exists() for base in (ROOT, ROOT / "termloom"))
    ]
    missing += [m for m in modules if not ((ROOT / m).is_dir() or (ROOT / f"{m}.py").exists())]
    assert missing == []


def test_the_readme_shows_real_answers(demo):
    assert TRANSCRIPTS
    for command, shown in TRANSCRIPTS:
        printed = demo(*shlex.split(command)).stdout.splitlines()
        first_cells = [re.split(r"  +", line)[0] for line in shown.splitlines()]
        assert [line.split("\t")[0] for line in printed] == first_cells, command


def test_the_shell_completes_commands(demo):
    words = {"_TERMLOOM_COMPLETE": "complete_bash", "COMP_WORDS": "termloom syn", "COMP_CWORD": "1"}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in words.items():
            patch.setenv(name, value)
        assert demo().stdout.split() == ["synonyms"]
