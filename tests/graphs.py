"""A small G and speciality that build in a moment, and a way to compare whole graphs."""

import json
from pathlib import Path

from termloom.building import workflows

DATA = Path(__file__).parent / "data"
GENERAL = str(DATA / "general.ttl")
MARKETS = str(DATA / "markets.ttl")
GLOSSARY = str(DATA / "markets-glossary.csv")
URI = "https://example.org/markets/"
PREFIXES = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix : <https://example.org/markets/> .
"""


def load_general(cli):
    workflows.load_general(cli.workspace, GENERAL, None, None)


def rebuild(cli, *files, name=None, glossaries=()):
    return workflows.build(cli.workspace, [str(file) for file in files], name, glossaries, None)


def build_markets(cli):
    load_general(cli)
    return rebuild(cli, MARKETS, glossaries=[GLOSSARY])


def turtle(folder, text, name="own"):
    path = folder / f"{name}.ttl"
    path.write_text(PREFIXES + text, encoding="utf-8")
    return path


def column(cli, statement, **parameters):
    return sorted(next(iter(row.values())) for row in cli.cypher(statement, **parameters))


def contents(cli, history=False):
    """Every node and edge of ours. Without `history`, nothing that says when it came about."""
    dated = {"at"} if history else {"at", "run"}

    def text(kind, properties):
        kept = {name: value for name, value in properties.items() if name not in dated}
        return json.dumps([kind, kept], sort_keys=True, default=str)

    nodes = {
        row["id"]: text(sorted(row["labels"]), row["properties"])
        for row in cli.cypher(
            """
            MATCH (n:Termloom) WHERE $history OR NOT n:Run
            RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties
            """,
            history=history,
        )
    }
    edges = cli.cypher(
        """
        MATCH (a:Termloom)-[r]->(b:Termloom)
        RETURN elementId(a) AS a, elementId(b) AS b, type(r) AS type, properties(r) AS properties
        """
    )
    return sorted(nodes.values()) + sorted(
        f"{text(e['type'], e['properties'])} {nodes[e['a']]} {nodes[e['b']]}" for e in edges
    )
