import errno
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import neo4j
import pytest

from graph.errors import GraphError
from graph.server import PrivateServer, settings
from graph.server.downloads import cache_folder
from graph.server.java import RUNTIME_VERSION, find_java
from graph.server.process import has_ended

START = """
import pathlib, sys
from graph.server import PrivateServer
print(PrivateServer(pathlib.Path(sys.argv[1])).start().uri)
"""


def ask(address, cypher, password=None):
    login = address.username, password or address.password
    with neo4j.GraphDatabase.driver(address.uri, auth=login) as driver:
        return [record.data() for record in driver.execute_query(cypher).records]


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """A server that three commands started at once, with no Java and an ASCII locale."""
    server = PrivateServer(tmp_path_factory.mktemp("server") / "mon thésaurus")
    environment = os.environ | {"PATH": "", "JAVA_HOME": "", "LC_ALL": "C", "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", START, server.home]
    callers = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(3)]
    try:
        yield server, [caller.communicate()[0].decode().strip() for caller in callers]
    finally:
        server.stop()


def test_concurrent_callers_share_one_server_on_termloom_s_own_java(started):
    server, answers = started
    assert answers == [server.address().uri] * 3
    own = (cache_folder() / f"java-{RUNTIME_VERSION}").resolve()
    assert Path(server.process().exe()).is_relative_to(own)
    assert ask(server.address(), "RETURN 1 AS one") == [{"one": 1}]


@pytest.mark.skipif(os.name == "nt", reason="the launcher is a shell script")
def test_a_launcher_on_the_path_leads_to_the_java_behind_it(started, tmp_path, monkeypatch):
    real = Path(started[0].process().exe())
    manager = tmp_path / "version-manager"  # one program behind many names, as mise and snap are
    manager.write_text(f'#!/bin/sh\n[ "${{0##*/}}" = java ] && "{real}" "$@"\n', "utf-8")
    manager.chmod(0o755)
    (tmp_path / "java").symlink_to(manager)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert find_java().executable == real


def test_it_listens_on_loopback_alone(started):
    server, _ = started
    listening = [c.laddr for c in server.process().net_connections() if c.status == "LISTEN"]
    assert {address.ip.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}
    assert sorted(address.port for address in listening) == sorted(server.state()["ports"])


def test_the_password_is_needed_and_is_only_in_its_file(started):
    server, _ = started
    address, process = server.address(), server.process()
    with pytest.raises(neo4j.exceptions.AuthError):
        ask(address, "RETURN 1", password="neo4j")
    assert address.password not in f"{address} {process.cmdline()} {process.environ()}"
    files = [file for file in server.home.rglob("*") if file.is_file()]
    assert [f for f in files if address.password.encode() in f.read_bytes()] == [
        address.password_file
    ]
    if os.name == "posix":
        assert (
            address.password_file.stat().st_mode & 0o077 == server.home.stat().st_mode & 0o077 == 0
        )


def test_telemetry_is_off_and_compose_names_real_settings(started):
    rows = ask(started[0].address(), "SHOW SETTINGS YIELD name, value")
    known = {row["name"]: row["value"] for row in rows}
    assert known["dbms.usage_report.enabled"] == known["client.allow_telemetry"] == "false"

    # One unknown setting would stop the container from starting.
    lines = (Path(__file__).parents[3] / "docker-compose.yml").read_text().split()
    variables = [word[6:-1] for word in lines if word.startswith("NEO4J_") and word[6].islower()]
    names = {variable.replace("_", ".").replace("..", "_") for variable in variables}
    assert names and names <= set(known)


def test_a_copied_workspace_does_not_claim_the_original_s_server(started, tmp_path):
    server, _ = started
    for file in (server.state_file, server.password_file):
        shutil.copy(file, tmp_path)
    copy = PrivateServer(tmp_path)
    assert copy.address() is None
    assert not copy.stop()
    assert server.address()


def test_the_graph_survives_a_kill_a_taken_port_and_a_lost_password(started):
    server, _ = started
    before = server.address()
    ask(before, "CREATE (:Kept {word: 'thésaurus'})")
    bolt, http = server.state()["ports"]
    process = server.process()
    process.kill()
    while not has_ended(process):
        time.sleep(0.05)
    assert server.address() is None
    (server.home / "run" / "neo4j.pid").write_text(str(os.getpid()), "utf-8")
    server.password_file.unlink()

    with socket.create_server(("127.0.0.1", bolt)):
        after = server.start()
    assert after.uri != before.uri and after.password != before.password
    assert after.http_url.endswith(f":{http}")
    assert ask(after, "MATCH (n:Kept) RETURN n.word AS word") == [{"word": "thésaurus"}]


def test_a_server_is_stopped_when_nothing_can_be_written(started, monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    server, _ = started
    server.start()
    monkeypatch.setattr("graph.server.process.write_private", full_disk)
    assert server.stop() and server.address() is None


def test_a_server_is_still_stopped_after_its_workspace_was_deleted(started):
    server, _ = started
    server.start()
    process = server.process()
    shutil.move(server.home, server.home.with_name("bin"))
    assert server.stop() and has_ended(process)
    assert not server.stop()


@pytest.mark.parametrize("state", ["", "{", json.dumps({"pid": os.getpid(), "ready": True})])
def test_a_stale_record_is_no_server_and_stops_nothing(tmp_path, state):
    server = PrivateServer(tmp_path)
    server.state_file.write_text(state, "utf-8")
    assert server.address() is None
    assert not server.stop()


def test_a_busy_port_that_was_asked_for_is_named(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setenv("TERMLOOM_BOLT_PORT", str(port))
        with pytest.raises(GraphError, match=f"Port {port} is in use"):
            PrivateServer(tmp_path).start()
    assert not PrivateServer(tmp_path).has_store()


@pytest.mark.parametrize(
    ("variable", "value"),
    [("TERMLOOM_HEAP", "lots"), ("TERMLOOM_PAGE_CACHE", "0g"), ("TERMLOOM_HTTP_PORT", "70000")],
)
def test_a_bad_setting_is_named(tmp_path, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(GraphError, match=variable):
        PrivateServer(tmp_path).start()


def test_a_server_that_cannot_start_gives_neo4j_s_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "configuration", lambda ports: "no.such.setting=1\n")
    with pytest.raises(GraphError, match=r"did not start: .*no\.such\.setting"):
        PrivateServer(tmp_path).start()


def test_finding_a_server_imports_nothing_heavy():
    code = "import sys, graph.server; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"neo4j", "numpy", "unearth", "filelock", "psutil"} & set(modules)
