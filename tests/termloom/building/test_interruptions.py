"""A command that is cut short is never served as finished, and repeating it makes all good."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from graph.errors import BusyError
from termloom.cli.app import app
from termloom.workspace import Workspace
from tests.conftest import Cli
from tests.graphs import GENERAL, GLOSSARY, MARKETS, contents

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

STEPS = [
    ["load", "general", GENERAL],
    ["load", "speciality", MARKETS],
    ["learn"],
    ["emerge"],
    ["build", MARKETS, "--glossary", GLOSSARY],
    ["remove", "markets-glossary", "--yes"],
]
# Restarting a server takes long, so most of the 20 mishaps befall the command.
MISHAPS = ["kill"] * 14 + ["ctrl-c"] * 4 + ["server"] * 2


def run(cli, step):
    result = CliRunner().invoke(app, ["--workspace", str(cli.path), *step], catch_exceptions=False)
    assert result.exit_code == 0, result.output


def interrupted(cli, mishap, number, moment, step):
    done = subprocess.run(
        [sys.executable, "-m", "tests.interrupt", mishap, str(number), moment, *step],
        env=os.environ | cli.environment,
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr
    cli.workspace.disconnect()
    return done.returncode != 0


def test_twenty_mishaps_end_in_the_undisturbed_graph(blank):
    undisturbed = []
    for step in STEPS:
        run(blank, step)
        undisturbed.append(contents(blank, history=True))
    blank.cypher("MATCH (n) DETACH DELETE n")
    shutil.rmtree(blank.workspace.cache)

    chance = random.Random(20)
    mishaps = chance.sample(MISHAPS, len(MISHAPS))
    shares = [2, 3, 6, 2, 5, 2]
    for step, expected, share in zip(STEPS, undisturbed, shares, strict=True):
        for _ in range(share):
            # Each try gets a little further, as what is done already needs no commit.
            point = (
                3 if step is STEPS[0] else chance.randint(2, 3),
                chance.choice(["before", "after"]),
            )
            assert interrupted(blank, mishaps.pop(), *point, step), (step, point)
            with Workspace(blank.path) as reader, pytest.raises(BusyError, match="busy"):
                reader.knowledge()
        run(blank, step)
        assert contents(blank, history=True) == expected, step
    assert not mishaps


def test_another_command_does_not_pass_off_half_a_load(blank):
    run(blank, STEPS[0])
    assert interrupted(blank, "kill", 4, "after", STEPS[1])
    assert "stopped halfway" in blank.error("emerge")
    assert "stopped halfway" in blank.error("synonyms", "tax")
    assert blank.json("status")["state"] == "interrupted"


def test_half_the_links_are_not_served_after_other_commands(blank):
    for step in STEPS[:3]:
        run(blank, step)
    assert interrupted(blank, "kill", 2, "after", STEPS[3])
    for step in (["load", "glossary", GLOSSARY], STEPS[2]):
        run(blank, step)
    assert "`termloom emerge` was stopped" in blank.error("synonyms", "tax")
    assert blank.json("history")[-1]["state"] == "running"


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small disk")
    cli = Cli(tmp_path / "workspace")
    yield cli
    cli.close()
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_full_disk_loses_nothing(blank, small_disk):
    for step in (STEPS[0], STEPS[4]):
        run(blank, step)
    run(small_disk, STEPS[0])
    filler = small_disk.path.parent / "filler"
    with filler.open("wb", buffering=0) as file, pytest.raises(OSError, match="No space"):
        while True:
            file.write(bytes(1 << 20))
    assert "disk" in small_disk.error(*STEPS[4])
    filler.unlink()
    small_disk(*STEPS[4])
    assert contents(small_disk) == contents(blank)


def test_half_a_build_is_not_backed_up(blank, tmp_path):
    run(blank, STEPS[0])
    assert interrupted(blank, "kill", 1, "after", STEPS[2])
    assert "stopped halfway" in blank.error("backup", tmp_path / "graph.gz")


def test_a_glossary_returns_after_half_a_removal(blank):
    for step in (STEPS[0], STEPS[4]):
        run(blank, step)
    whole = contents(blank)
    assert interrupted(blank, "kill", 5, "after", ["remove", "markets", "--yes"])
    assert not blank.cypher("MATCH (s:Sense {source: 'markets/markets-glossary'}) RETURN s")
    run(blank, STEPS[4])
    assert contents(blank) == whole
