"""Rewrite graph/server/jars.tsv for a Neo4j release: `python -m tools.pin_neo4j 5.26.30 5.24.0`.

The arguments are the versions of the server and of Browser. Only this script needs Maven.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from graph.server.downloads import sha256_of
from graph.server.jars import PINS

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>termloom</groupId><artifactId>pins</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{server}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId>
      <version>{browser}</version>
    </dependency>
  </dependencies>
</project>"""

# group:artifact:jar[:classifier]:version:scope:path
RESOLVED = re.compile(r"(\S+?):jar:(?:([^:\s]+):)?([^:\s]+):(?:compile|runtime):(.+?\.jar)")


def pin(server: str, browser: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(server=server, browser=browser), "utf-8")
        options = [
            "-DincludeScope=runtime",
            "-DoutputAbsoluteArtifactFilename",
            "-DoutputFile=list",
        ]
        subprocess.run(["mvn", "-B", "-q", "dependency:list", *options], cwd=folder, check=True)
        resolved = RESOLVED.findall(Path(folder, "list").read_text("utf-8"))
    lines = []
    for name, classifier, version, path in sorted(resolved):
        coordinates = f"{name}:{version}:{classifier}".rstrip(":")
        lines.append(f"{coordinates}\t{Path(path).stat().st_size}\t{sha256_of(Path(path))}\n")
    PINS.write_text("".join(lines), "utf-8", newline="\n")


if __name__ == "__main__":
    pin(*sys.argv[1:])
