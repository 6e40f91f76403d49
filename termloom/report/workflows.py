"""Write the offline report on one speciality."""

import re
from pathlib import Path
from typing import Any

from loaders.checks import check
from termloom.errors import RequestError
from termloom.files import write_file
from termloom.progress import stage
from termloom.report.content import Content
from termloom.report.rendering import render
from termloom.report.summary import summary
from termloom.workspace import Workspace


def write_report(workspace: Workspace, name: str | None, file: Path | None) -> dict[str, Any]:
    if file:
        _check_target(file)
    with workspace.reading() as knowledge:
        speciality = knowledge.speciality(name)
        with stage(f"Reading {speciality.name}"):
            general = knowledge.general
            thesaurus = knowledge.thesaurus(speciality.name)
            links = knowledge.links(speciality.name)
    with stage("Measuring its terms"):
        findings = check(thesaurus, language=speciality.language)
        content = Content(general, speciality, thesaurus, links, findings)
        page = render(summary(content), content.tables()).encode()
    file = file or Path(re.sub(r"[^\w-]+", "-", speciality.name) + "-report.html")
    write_file(file, [page])
    return {"file": str(file), "space": speciality.name, "bytes": len(page), "links": len(links)}


def _check_target(file: Path) -> None:
    """Before the work, not after it. A slip such as `-o thesaurus.ttl` must cost nothing."""
    if file.exists() and not file.is_file():
        raise RequestError(f"{file} is not a file; name one, such as report.html.")
    if not file.parent.is_dir():
        raise RequestError(f"The folder {file.parent} does not exist.")
    if file.is_file() and file.suffix.lower() not in (".html", ".htm") and file.stat().st_size:
        raise RequestError(f"{file} exists and is no HTML file; choose another name.")
