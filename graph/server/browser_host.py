"""Serves Neo4j Browser on loopback for a server that is not termloom's own, such as Compose's.

Browser is a set of static files that talks to Neo4j from the user's web browser, so this process
never sees the graph or a password. It ends by itself once no tab has been open for a while.
"""

import http.client
import mimetypes
import sys
import time
import zipfile
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from graph.errors import GraphError
from graph.server import detached
from graph.server.files import exclusive, write_private
from graph.server.settings import BROWSER_POLICY, LOOPBACK

IDLE_SECONDS = 600
START_SECONDS = 60
JAR_HEADER = "Termloom-Browser"


def host(jar: Path, port_file: Path) -> int:
    """The port at which `jar` is served, by a process that is started if need be."""
    with exclusive(port_file):
        if not _serves(jar, _port(port_file)):
            child = detached.launch([*detached.python_module(__name__), jar, port_file], jar.parent)
            deadline = time.monotonic() + START_SECONDS
            while not _serves(jar, _port(port_file)):
                if child.returncode is not None or time.monotonic() > deadline:
                    raise GraphError("Neo4j Browser could not be served on a local port.")
                time.sleep(0.05)
        return _port(port_file)


def _port(port_file: Path) -> int:
    with suppress(OSError, ValueError):
        return int(port_file.read_text("utf-8"))
    return 0


def _serves(jar: Path, port: int) -> bool:
    if not port:
        return False
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=2)
    with suppress(OSError, http.client.HTTPException), closing(connection):
        connection.request("GET", "/browser/manifest.json")
        return connection.getresponse().getheader(JAR_HEADER) == jar.name
    return False


def serve(jar: Path, port_file: Path) -> None:
    files = zipfile.ZipFile(jar)
    names = {f"/{name}" for name in files.namelist() if name.startswith("browser/")}
    types = mimetypes.MimeTypes()  # Python's own: Windows's registry may call a script plain text

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path
            if path not in names:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            content = files.read(path[1:])
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", types.guess_type(path)[0] or "text/plain")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Content-Security-Policy", BROWSER_POLICY)
            self.send_header(JAR_HEADER, jar.name)
            self.end_headers()
            self.wfile.write(content)

    class Server(ThreadingHTTPServer):
        timeout = IDLE_SECONDS
        request_queue_size = 64
        allow_reuse_address = sys.platform != "win32"  # there it would share a busy port
        idle = False

        def handle_timeout(self) -> None:
            self.idle = True

    # Browser keeps the login and the user's own favourites by port, so last time's is best.
    try:
        server = Server((LOOPBACK, _port(port_file)), Handler)
    except OSError:
        server = Server((LOOPBACK, 0), Handler)
    write_private(port_file, str(server.server_port))
    while not server.idle:
        server.handle_request()


if __name__ == "__main__":
    serve(*map(Path, sys.argv[1:]))
