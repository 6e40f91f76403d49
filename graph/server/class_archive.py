"""A class data archive (AppCDS), which lets Java map Neo4j's classes instead of loading them.

A workspace's first start lists the classes that it loads. Its second start has the archive made
from that list, in the background. From then on every workspace's server uses it.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from graph.server import detached, jars
from graph.server.files import exclusive, replacing
from graph.server.java import Java, java_environment

LONGEST_LINE = 4000  # Java 17 lists longer ones, and then refuses to read them
FEWEST_CLASSES = 15_000  # a shorter list comes from a server that never answered a query


def archive_of(java: Java, class_path: Path) -> Path:
    """An archive fits one build of Java and one copy of the jars."""
    identity = f"{java.executable} {java.build} {class_path} {class_path.stat().st_mtime_ns}"
    return (
        jars.library_folder() / f"classes-{hashlib.sha256(identity.encode()).hexdigest()[:8]}.jsa"
    )


def archive_options(java: Java, class_path: Path, logs: Path) -> list[str]:
    """The JVM options that use the archive, or that take the next step towards one."""
    archive = archive_of(java, class_path)
    if archive.exists():
        return [f"-XX:SharedArchiveFile={archive}"]
    listing = logs / f"{archive.stem}.txt"
    if len(_classes(listing)) < FEWEST_CLASSES:
        return [f"-XX:DumpLoadedClassList={listing}"]
    arguments = [java.executable, class_path, listing, archive]
    detached.launch([*detached.python_module(__name__), *arguments], archive.parent)
    return []


def make_archive(java: Path, class_path: Path, listing: Path, archive: Path) -> None:
    with exclusive(archive), tempfile.TemporaryDirectory() as folder:
        if archive.exists():
            return
        classes = Path(folder, "classes.txt")
        classes.write_bytes(b"\n".join(_classes(listing)) + b"\n")
        listing.unlink()  # If this list is at fault, the next start makes a new one.
        with replacing(archive) as draft:
            options = [f"-XX:SharedClassListFile={classes}", f"-XX:SharedArchiveFile={draft}"]
            options += ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx1g"]
            options += ["-Xlog:cds=off"]  # a line for each of a thousand signed classes
            subprocess.run(
                [java, "-Xshare:dump", *options, "-cp", class_path],
                env=java_environment(),
                check=True,
            )


def _classes(listing: Path) -> list[bytes]:
    lines = listing.read_bytes().split(b"\n") if listing.exists() else []
    return [line for line in lines[:-1] if len(line) < LONGEST_LINE]  # the last may be cut short


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
    make_archive(*map(Path, sys.argv[1:]))
