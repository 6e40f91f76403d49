"""Build the example that comes with termloom."""

from pathlib import Path

from graph.links import read_links
from graph.store import Row
from loaders.records import Link, SenseId
from termloom.building.workflows import build
from termloom.workspace import Workspace

_EXAMPLE = Path(__file__).parent.parent / "example"
_SHOWN = 8


def run_demo(workspace: Workspace) -> Row:
    files, glossaries = [str(_EXAMPLE / "economics.ttl")], [str(_EXAMPLE / "glossary.csv")]
    summary = build(workspace, files, None, glossaries, None, command="demo")
    links = read_links(workspace.store, summary["loaded"][0]["name"])
    found = [link for link in links if not link.stated and link.language == "en"]
    return summary | {
        f"{relation}s": _best([link for link in found if link.relation == relation])
        for relation in ("synonym", "antonym")
    }


def _best(links: list[Link]) -> list[Row]:
    """The surest links, with no meaning twice."""
    best = []
    seen: set[SenseId] = set()
    for link in sorted(links, key=lambda link: -link.score):
        if seen.isdisjoint((link.sense_a, link.sense_b)):
            seen |= {link.sense_a, link.sense_b}
            best.append({name: getattr(link, name) for name in ("a", "b", "score", "reason")})
    return best[:_SHOWN]
