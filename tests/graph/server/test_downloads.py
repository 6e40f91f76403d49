import hashlib
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from graph.errors import GraphError
from graph.server import downloads, jars, mirrors

CONTENT = b"a jar" * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A local repository. `replies[path]` lists its answers in turn; the last one repeats."""
    replies, asked = {}, Counter()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answers = replies.get(self.path, [404])
            answer = answers[min(asked[self.path], len(answers) - 1)]
            asked[self.path] += 1
            body = answer if isinstance(answer, bytes) else b""
            self.send_response(answer if isinstance(answer, int) else 200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(CONTENT if answer == "cut" else body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    url = f"http://user:secret@127.0.0.1:{server.server_port}"
    monkeypatch.setenv("TERMLOOM_CACHE", str(tmp_path))
    monkeypatch.setenv("TERMLOOM_MAVEN_MIRROR", f"{url}/maven/")
    monkeypatch.setenv("TERMLOOM_PYPI_MIRROR", f"{url}/simple")
    monkeypatch.setattr(downloads.time, "sleep", lambda seconds: None)
    server.replies, server.asked = replies, asked
    yield server
    server.shutdown()
    server.server_close()


JAR = jars.Jar("org.example", "thing", "1.0", "linux", len(CONTENT), SHA256)
JAR_PATH = "/maven/org/example/thing/1.0/thing-1.0-linux.jar"


def kept_files(folder):
    return [file for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock"]


def test_a_jar_is_fetched_once_through_hiccups(mirror):
    mirror.replies[JAR_PATH] = [503, "cut", CONTENT]
    assert jars.obtain([JAR]) == jars.obtain([JAR])
    assert jars.obtain([JAR])[0].read_bytes() == CONTENT
    assert mirror.asked == {JAR_PATH: 3}


@pytest.mark.parametrize(
    ("answer", "message"),
    [(b"another file", "checksum"), (404, "answered 404"), ("cut", "Could not download")],
)
def test_a_failed_download_is_explained_and_leaves_nothing(mirror, tmp_path, answer, message):
    mirror.replies[JAR_PATH] = [answer]
    with pytest.raises(GraphError, match=message) as raised:
        jars.obtain([JAR])
    assert JAR.filename in str(raised.value) and "secret" not in str(raised.value)
    assert kept_files(tmp_path) == []


def test_an_unreachable_mirror_is_explained(mirror):
    mirror.shutdown()
    mirror.server_close()
    with pytest.raises(GraphError, match="TERMLOOM_MAVEN_MIRROR"):
        jars.obtain([JAR])
    with pytest.raises(GraphError, match="TERMLOOM_PYPI_MIRROR"):
        downloads.fetch_pypi("thing==1.0", "thing-1.0.tar.gz", SHA256)


def test_a_package_file_is_found_through_the_index(mirror):
    mirror.replies["/simple/thing/"] = [b'<a href="/files/thing-1.0.tar.gz">thing</a>']
    mirror.replies["/files/thing-1.0.tar.gz"] = [CONTENT]
    assert downloads.fetch_pypi("thing==1.0", "thing-1.0.tar.gz", SHA256).read_bytes() == CONTENT
    with pytest.raises(GraphError, match=r"did not offer thing-2\.0"):
        downloads.fetch_pypi("thing==2.0", "thing-2.0.tar.gz", SHA256)


def test_maven_s_and_pip_s_own_mirror_settings_count(tmp_path, monkeypatch):
    for name in ("TERMLOOM_MAVEN_MIRROR", "TERMLOOM_PYPI_MIRROR", "PIP_INDEX_URL"):
        monkeypatch.delenv(name, raising=False)
    for name in ("UV_DEFAULT_INDEX", "UV_INDEX_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(mirrors.Path, "home", lambda: tmp_path)
    (tmp_path / ".m2").mkdir()
    (tmp_path / ".m2" / "settings.xml").write_text(
        """<settings xmlns="urn:maven"><mirrors>
        <mirror><mirrorOf>*,!central</mirrorOf><url>https://other.example</url></mirror>
        <mirror><mirrorOf>central</mirrorOf><url>https://jars.example/all/</url></mirror>
        </mirrors></settings>""",
        "utf-8",
    )
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = https://wheels.example/simple\n", "utf-8"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    assert mirrors.maven_repository() == "https://jars.example/all"
    assert mirrors.python_indexes() == ["https://wheels.example/simple"]


def test_no_two_pinned_jars_share_a_file_name():
    pinned = jars.pinned_jars()
    assert len({jar.filename for jar in pinned}) == len(pinned) > 200
