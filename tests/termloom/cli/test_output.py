import json
import logging
import os
from pathlib import Path

import numpy as np
import pytest

from graph.server.downloads import Progress
from loaders.records import Term
from termloom.cli.output import print_json, print_table
from termloom.cli.progress import DownloadBar


def test_json_takes_what_workflows_return(capsys):
    numbers = [np.float32(0.5), np.int64(2), float("nan")]
    print_json({"term": Term("café", "fr"), "file": Path("a"), 3: numbers})
    printed = capsys.readouterr().out
    assert json.loads(printed) == {"term": ["café", "fr"], "file": "a", "3": [0.5, 2, None]}
    assert "café" in printed


def test_a_piped_table_has_one_line_a_row_and_no_control_character(capsys):
    print_table([{"term": "a\tb\x1b", "score": 0.456, "via": ["x", "y"], "stated": False}])
    assert capsys.readouterr().out == "term\tscore\tvia\tstated\na b \t0.46\tx, y\t\n"


def test_a_download_is_drawn_at_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    bar = DownloadBar()
    for progress in Progress("Neo4j", 1_000_000, 2_000_000), Progress("Neo4j", ended=True):
        bar.emit(logging.makeLogRecord({"progress": progress}))
    assert "1.0/2.0 MB" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="arguments are Unicode there")
def test_an_argument_in_another_encoding_gets_one_sentence(blank):
    assert "Use a UTF-8 locale" in blank.error("browse", "caf\udce9", "--json")
