"""docs/schema.md must describe the graph that the demo builds, and all that the code can write."""

import re
from pathlib import Path

from graph import names
from graph.decisions import Decision, Proposal
from graph.shapes import LEXICON_EDGES, THESAURUS_EDGES

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "schema.md").read_text(encoding="utf-8")
FURTHER_LABELS = {"Termloom", "General", "Speciality", "SpecialityTerm"}


def tables(first_heading):
    """The tables that start so, each as {name: the sets of `names` in its other cells}."""
    found = []
    for text in re.findall(rf"^\| {first_heading} \|.*\n\|-.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE):
        rows = [
            [set(re.findall(r"`(\w+)`", c)) for c in line.split("|")[1:-1]]
            for line in text.splitlines()
        ]
        found.append({name.pop(): cells for name, *cells in rows})
    return found


USUAL_NODES, OTHER_NODES = tables("Label")
USUAL_EDGES, OTHER_EDGES = tables("Type")


def assert_described(name, keys, always, sometimes):
    assert always <= set(keys), f"{name} lacks {always - set(keys)}"
    assert set(keys) <= always | sometimes, f"{name} also has {set(keys) - always - sometimes}"


def test_the_nodes_are_as_described(demo):
    found = demo.workspace.store.read(
        "MATCH (n:Termloom) RETURN DISTINCT labels(n) AS labels, keys(n) AS keys"
    )
    seen = set()
    for shape in found:
        (label,) = set(shape["labels"]) - FURTHER_LABELS
        seen.add(label)
        if label in USUAL_NODES:
            assert_described(label, shape["keys"], *USUAL_NODES[label][-2:])
    assert seen - set(OTHER_NODES) == set(USUAL_NODES)


def test_the_edges_are_as_described(demo):
    found = demo.workspace.store.read(
        "MATCH (a)-[r]->(b) "
        "RETURN DISTINCT type(r) AS type, keys(r) AS keys, labels(a) AS a, labels(b) AS b"
    )
    for shape in found:
        starts, ends, _, always, sometimes = (USUAL_EDGES | OTHER_EDGES)[shape["type"]]
        assert starts & set(shape["a"]) and ends & set(shape["b"]), shape
        assert_described(shape["type"], shape["keys"], always, sometimes)
    assert {shape["type"] for shape in found} - set(OTHER_EDGES) == set(USUAL_EDGES)


def test_the_indexes_are_as_described(demo):
    found = demo.workspace.store.read(
        "SHOW INDEXES YIELD name, type, properties WHERE type <> 'LOOKUP'"
    )
    (described,) = tables("Name")
    assert {row["name"]: set(row["properties"]) for row in found} == {
        name: cells[0] for name, cells in described.items()
    }


def test_the_diagram_has_every_usual_edge():
    diagram = PAGE.split("```")[1]
    assert set(re.findall(r"\b[A-Z_]{6,}\b", diagram)) == set(USUAL_EDGES)


def test_what_only_other_commands_write_is_described_too():
    code = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "graph").glob("*.py"))
    assert set(re.findall(r"Termloom:(\w+)", code)) <= {*USUAL_NODES, *OTHER_NODES, *FURTHER_LABELS}
    types = {*re.findall(r"-\[\w*:([A-Z_]+)\b", code), *THESAURUS_EDGES, *LEXICON_EDGES}
    assert types <= {*USUAL_EDGES, *OTHER_EDGES}
    assert {*Proposal._fields, *Decision._fields} <= set.union(*OTHER_NODES["Decision"][-2:])


def test_every_name_is_made_with_the_schema():
    nodes, edges = USUAL_NODES | OTHER_NODES, USUAL_EDGES | OTHER_EDGES
    assert set(names.LABELS.split()) == nodes.keys() | FURTHER_LABELS
    assert set(names.TYPES.split()) == edges.keys()
    described = (cell for cells in (*nodes.values(), *edges.values()) for cell in cells[-2:])
    assert set(names.PROPERTIES.split()) == set().union(*described)
