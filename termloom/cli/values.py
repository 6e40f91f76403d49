"""What a Cypher statement gives, as plain values or as text."""

import base64
import json
import math
from typing import Any

from neo4j.graph import Node, Path, Relationship

_CAPTIONS = ("label", "text", "name", "definition", "id")


def as_data(value: Any) -> Any:
    """A value that JSON can hold. A node or an edge is its properties and its `_labels` or
    `_type`; a path is its nodes and edges in turn."""
    match value:
        case Node():
            return {"_labels": sorted(value.labels)} | as_data(dict(value))
        case Relationship():
            return {"_type": value.type} | as_data(dict(value))
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return as_data([value.start_node, *(part for step in steps for part in step)])
        case dict():
            return {name: as_data(item) for name, item in value.items()}
        case list():
            return [as_data(item) for item in value]
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case float() if not math.isfinite(value):
            return None
        case None | bool() | int() | float() | str():
            return value
    return str(value)  # dates, durations and points


def as_text(value: Any) -> str:
    """A value for a table, in which a node is its caption."""
    match value:
        case Node():
            caption = next((value[name] for name in _CAPTIONS if name in value), None)
            return f"({caption or ':'.join(sorted(value.labels))})"
        case Relationship():
            return f"[:{value.type}]"
        case Path():
            text = as_text(value.start_node)
            for edge, node in zip(value.relationships, value.nodes[1:], strict=True):
                arrow = "-{}->" if edge.end_node == node else "<-{}-"
                text += arrow.format(as_text(edge)) + as_text(node)
            return text
        case dict():
            return "{" + ", ".join(f"{name}: {as_text(item)}" for name, item in value.items()) + "}"
        case list():
            return ", ".join(map(as_text, value))
        case bytes() | bytearray():
            return f"{len(value):,} bytes"
        case bool():
            return json.dumps(value)
    return "" if value is None else str(value)
