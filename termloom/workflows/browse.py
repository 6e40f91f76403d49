"""Open Neo4j Browser on the graph."""

import os
import sys
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from graph.browsing import term_to_show
from graph.server import detached
from graph.server.browser import PAGE, browser_jar
from graph.server.browser_host import host
from graph.server.files import replacing
from queries import kit
from termloom.errors import RequestError
from termloom.workspace import NOTHING_BUILT, Workspace


def browser_link(workspace: Workspace, term: str | None, language: str | None) -> dict[str, Any]:
    """The link to a term's neighbourhood, or to the guide, and how to log in."""
    if workspace.is_new:
        raise RequestError(NOTHING_BUILT)
    address = workspace.store.address
    fragment = "" if term is None else "#" + urlencode(_stored_term(workspace, term, language))
    if workspace.external:
        port = host(browser_jar(), workspace.cache / "browser-port")
    else:
        port = urlsplit(address.http_url).port or 0
    bolt = urlsplit(address.uri)
    login = bolt._replace(netloc=f"{address.username}@{bolt.netloc}")
    settings = urlencode({"dbms": login.geturl(), "db": address.database}, safe=":/@")
    return {
        # Browser fetches a guide from "localhost" but not from 127.0.0.1.
        "url": f"http://localhost:{port}{PAGE}?{settings}{fragment}",
        "username": address.username,
        "password_file": address.password_file,
    }


def _stored_term(workspace: Workspace, text: str, language: str | None) -> dict[str, str]:
    found = term_to_show(workspace.store, text, language)
    if not found:
        from termloom.workflows.lookup.questions import unknown_term

        knowledge = workspace.knowledge()
        raise unknown_term(knowledge, text, knowledge.language(language))
    return {"term": found.key, "language": found.language}


def open_link(url: str) -> None:
    """Show a page in the user's web browser, unless there is no screen to show it on."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, screens)):
        detached.launch([*detached.python_module("webbrowser"), "-t", url], Path.cwd())


def save_kit(folder: Path) -> list[Path]:
    """The style and the favourites, as files to drop on any other Neo4j Browser."""
    folder.mkdir(parents=True, exist_ok=True)
    style, favourites = folder / "termloom.grass", folder / "termloom-favourites.zip"
    with replacing(style) as draft:
        draft.write_text(kit.style_sheet(), encoding="utf-8")
    with replacing(favourites) as draft, zipfile.ZipFile(draft, "w") as archive:
        for topic, texts in kit.favourites().items():
            for name, text in texts.items():
                archive.writestr(f"{topic}/{name}.cypher", text)
    return [style, favourites]
