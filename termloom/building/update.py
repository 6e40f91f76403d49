"""Bring vectors and links up to date with what the graph holds, and say what it then holds."""

from collections import Counter
from dataclasses import asdict

from graph import schema
from graph.links import LinkChange, count_links
from graph.store import Row
from graph.writing.vector_tables import index_width
from loaders.records import GENERAL_SPACE
from termloom.building.emerge import emerge
from termloom.building.learn import Learned, learn
from termloom.model.general import General
from termloom.model.speciality import Speciality
from termloom.workspace import Workspace


def update(
    workspace: Workspace, run: int, links: bool = True, everything: bool = False, without: str = ""
) -> Row:
    """Learn, and then let the links emerge."""
    learned = learn(workspace, without)
    schema.index_vectors(workspace.store, index_width(len(learned.general.axes)))
    changes = emerge(workspace, learned, run, everything) if links else []
    schema.await_vector_index(workspace.store)
    return _summary(workspace, learned, run, changes)


def _summary(workspace: Workspace, learned: Learned, run: int, changes: list[LinkChange]) -> Row:
    counts = count_links(workspace.store)

    def described(model: General | Speciality, space: str) -> Row:
        return {
            "name": model.name,
            "concepts": len(model.concept_uris),
            "terms": len(model.terms),
        } | asdict(counts[space])

    moves = Counter(change.change for change in changes)
    return {
        "run": run,
        "general": described(learned.general, GENERAL_SPACE),
        "specialities": [
            described(model, model.name)
            | {"coverage": {tag: row._asdict() for tag, row in model.coverage.items()}}
            for _, model in learned.specialities
        ],
        "links": {name: moves[name] for name in ("appeared", "vanished", "moved")},
    }
