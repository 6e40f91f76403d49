"""Neo4j Browser's jar, with one more page that starts it with termloom's style and queries."""

import hashlib
import shutil
import zipfile
from pathlib import Path

from graph.server import jars
from graph.server.files import exclusive, replacing
from queries import kit

PAGE = "/browser/termloom.html"


def browser_jar() -> Path:
    """A copy of the pinned jar with three files added. Nothing of Browser's own is changed."""
    original = jars.obtain([jars.pinned(jars.BROWSER)])[0]
    added = {"termloom-setup.js": kit.setup_script(), "termloom-guide.html": kit.guide()}
    edition = hashlib.sha256("".join(added.values()).encode()).hexdigest()[:8]
    target = original.with_name(f"termloom-browser-{edition}.jar")
    with exclusive(original):
        if target.exists():
            return target
        with replacing(target) as draft:
            shutil.copyfile(original, draft)
            with zipfile.ZipFile(draft, "a", zipfile.ZIP_DEFLATED) as jar:
                page = jar.read("browser/index.html").decode()
                script = f'<script src="termloom-setup.js?{edition}"></script>'
                jar.writestr(PAGE.lstrip("/"), page.replace("<script", f"{script}<script", 1))
                for name, text in added.items():
                    jar.writestr(f"browser/{name}", text)
    return target
