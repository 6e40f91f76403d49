"""Neo4j's jars: the pinned list, and its copy in the cache."""

import hashlib
import zipfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graph.server import mirrors
from graph.server.downloads import Download, cache_folder, fetch
from graph.server.files import exclusive, replacing

PINS = Path(__file__).with_name("jars.tsv")
BROWSER = "neo4j-browser"


class Jar(NamedTuple):
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    @property
    def repository_path(self) -> str:
        return "/".join((*self.group.split("."), self.artifact, self.version, self.filename))


@cache
def pinned_jars() -> list[Jar]:
    jars = []
    for line in PINS.read_text("utf-8").splitlines():
        coordinates, size, sha256 = line.split("\t")
        group, artifact, version, *classifier = coordinates.split(":")
        jars.append(Jar(group, artifact, version, "".join(classifier), int(size), sha256))
    return jars


def pinned(artifact: str) -> Jar:
    return next(jar for jar in pinned_jars() if jar.artifact == artifact)


def library_folder() -> Path:
    """Named after the pins, so that two versions of termloom can share a cache."""
    digest = hashlib.sha256(PINS.read_text("utf-8").encode()).hexdigest()[:8]
    return cache_folder() / f"neo4j-{pinned('neo4j').version}-{digest}"


def obtain(jars: list[Jar]) -> list[Path]:
    """The jars' files, after downloading those that are missing."""
    folder = library_folder()
    files = [folder / jar.filename for jar in jars]
    if not all(file.exists() for file in files):
        with exclusive(folder):
            repository = mirrors.maven_repository()
            downloads = [
                Download(f"{repository}/{jar.repository_path}", file, jar.sha256, jar.size)
                for jar, file in zip(jars, files, strict=True)
            ]
            advice = "Check the network, or set TERMLOOM_MAVEN_MIRROR to a Maven repository."
            fetch(f"Neo4j {pinned('neo4j').version}", downloads, advice)
    return files


def class_path() -> Path:
    """One jar whose manifest names all the server's jars but Browser's.

    That keeps the command line short enough for Windows, and the order of classes fixed.
    """
    jars = pinned_jars()
    obtain(jars)
    index = library_folder() / "server.jar"
    with exclusive(index):
        if not index.exists():
            _write_index(index, [jar.filename for jar in jars if jar.artifact != BROWSER])
    return index


def _write_index(index: Path, filenames: list[str]) -> None:
    header = "Class-Path: " + " ".join(filenames)
    # A manifest's lines hold 72 bytes; a leading space continues the line above.
    folded = "\r\n ".join(header[start : start + 70] for start in range(0, len(header), 70))
    with replacing(index) as draft, zipfile.ZipFile(draft, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\r\n{folded}\r\n\r\n")
