"""Starting and stopping the private server's process, one caller at a time."""

import json
import logging
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import psutil

from graph.errors import GraphError
from graph.server import detached, jars, settings
from graph.server.browser import browser_jar
from graph.server.class_archive import archive_options
from graph.server.files import exclusive, write_private
from graph.server.java import find_java, java_environment
from graph.server.password import ensure_password
from graph.server.private import Address, PrivateServer
from graph.server.settings import Ports

log = logging.getLogger(__name__)

ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
START_SECONDS = 600  # recovery after a crash in mid-write can be long
STOP_SECONDS = 120
PORT_ATTEMPTS = 3


def start(server: PrivateServer) -> Address:
    with _alone(server):
        if address := server.address():
            return address
        if not server.password_file.exists():
            _end(server)
        for _ in range(PORT_ATTEMPTS):
            # A process that is not ready yet was launched by a command that was interrupted.
            if not server.process():
                _launch(server)
            if _became_ready(server):
                _record(server, ready=True)
                break
            # Another program can take a port between its choice and its use.
            if "already in use" not in _console(server):
                break
        if address := server.address():
            log.info("Neo4j is running in the background. To stop it: termloom server stop")
            return address
        raise GraphError(f"Neo4j did not start: {_cause(_console(server))} See {server.log_file}.")


def stop(server: PrivateServer) -> bool:
    if not server.home.exists():
        return _end_strays(server)
    with _alone(server):
        return _end(server) or _end_strays(server)


def admin(server: PrivateServer, arguments: list[str]) -> str:
    with _alone(server):
        if not server.process():
            _configure(server)
        options = [*settings.jvm_options(), "-cp", str(jars.class_path())]
        answer = subprocess.run(
            [find_java().executable, *options, "org.neo4j.cli.AdminTool", *arguments],
            cwd=server.home,
            env=java_environment() | {"NEO4J_HOME": str(server.home)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    output = answer.stdout.decode(errors="replace")
    if answer.returncode != 0:
        record = server.log_file.with_name("admin.log")
        record.write_text(output, encoding="utf-8")
        raise GraphError(f"neo4j-admin failed: {_cause(output)} See {record}.")
    return output


@contextmanager
def _alone(server: PrivateServer) -> Iterator[None]:
    server.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with exclusive(server.state_file):
        yield


def _record(server: PrivateServer, **changes: Any) -> None:
    write_private(server.state_file, json.dumps(server.state() | changes))


def _configure(server: PrivateServer) -> Ports:
    previous = server.state().get("ports")
    ports = settings.choose_ports(Ports(*previous) if previous else None)
    for folder in ("import", "logs", "web"):
        (server.home / folder).mkdir(exist_ok=True)
    write_private(server.home / "conf" / "neo4j.conf", settings.configuration(ports))
    return ports


def _launch(server: PrivateServer) -> None:
    _end_strays(server)
    options = settings.jvm_options()
    ports = _configure(server)
    java, class_path = find_java(), jars.class_path()
    options += archive_options(java, class_path, server.log_file.parent)
    options += ["-cp", f"{class_path}{os.pathsep}{browser_jar()}"]
    arguments = [server.home_argument, f"--config-dir={server.home / 'conf'}", "--console-mode"]
    command = [str(java.executable), *options, ENTRY_POINT, *arguments]
    ensure_password(server)
    # Neo4j refuses to start if the id in this file has since been given to any other process.
    (server.home / "run" / "neo4j.pid").unlink(missing_ok=True)
    log.info("Starting Neo4j ...")
    with server.log_file.open("wb") as console:
        child = detached.launch(command, server.home, console, java_environment())
    _record(server, pid=child.pid, ports=ports, ready=False)
    # For an instant after exec the process has no command line to be recognised by.
    while child.returncode is None and not server.process():
        time.sleep(0.01)


def _became_ready(server: PrivateServer) -> bool:
    deadline = time.monotonic() + START_SECONDS
    while server.process():
        if re.search(r"INFO +Started\.", _console(server)):
            return True
        if time.monotonic() > deadline:
            _end(server)
            raise GraphError(f"Neo4j was not ready after {START_SECONDS} s. See {server.log_file}.")
        time.sleep(0.05)
    return False


def _end(server: PrivateServer) -> bool:
    if not (process := server.process()):
        return False
    with suppress(OSError):  # a full disk must not keep the server running
        _record(server, ready=False)
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        _await_end(process)
    return True


def _end_strays(server: PrivateServer) -> bool:
    """Kill a server whose record has gone, as when its workspace was deleted while it ran.

    Even a clean shutdown would write into the files of whatever store is in its place now.
    """
    marks = {ENTRY_POINT, server.home_argument}
    strays = [p for p in psutil.process_iter(["cmdline"]) if marks <= set(p.info["cmdline"] or ())]
    for process in strays:
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            process.kill()
            _await_end(process)
    return bool(strays)


def _await_end(process: psutil.Process) -> None:
    # Not process.wait(): where nothing reaps orphans, as in a container, it never returns.
    deadline = time.monotonic() + STOP_SECONDS
    while not has_ended(process):
        if time.monotonic() > deadline:
            process.kill()
        time.sleep(0.05)


def has_ended(process: psutil.Process) -> bool:
    # A JVM shows as a zombie while its other threads still hold the store's lock.
    try:
        zombie = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True
    return zombie or not process.is_running()


def _console(server: PrivateServer) -> str:
    try:
        return server.log_file.read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""


def _cause(output: str) -> str:
    """The most telling line of a JVM's output: the root cause, else an error, else the last."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    causes = re.findall(r"^Caused by: [\w.$]+: (.+)", output, re.MULTILINE)
    errors = re.findall(r"(?:ERROR|Exception:|[Ee]rror:) +(.+)", output)
    cause = next(chain(reversed(causes), errors, reversed(lines)), "it ended without a message")
    return cause.strip().rstrip(".") + "."
