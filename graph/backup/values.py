"""Neo4j's properties in JSON's terms, and back."""

import base64
import math
from datetime import timezone
from typing import Any

import numpy as np
import pytz
from neo4j import spatial, time

from graph.store import Row
from graph.writing.vector_tables import WEIGHT_STEPS

_TEMPORAL = {kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime, time.Duration)}


def has_our_vector(properties: Row) -> bool:
    """Whether termloom computed its `weights`, which are then 32-bit floats."""
    return bool(properties.get("checksum") and properties.get("weights"))


def packed(properties: Row) -> Row:
    if not has_our_vector(properties):
        return {name: _plain(value) for name, value in properties.items()}
    weights = np.rint(np.multiply(properties["weights"], WEIGHT_STEPS)) / WEIGHT_STEPS
    return packed(properties | {"weights": []}) | {"weights": weights}


def unpacked(properties: Row) -> Row:
    return {name: _typed(value) for name, value in properties.items()}


def _plain(value: Any) -> Any:
    """Any property in JSON's terms. No property is a map, so a map marks another type."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": str(value)}
    if isinstance(value, list):
        return value if not value or isinstance(value[0], str | int) else [*map(_plain, value)]
    if isinstance(value, bytes | bytearray):
        return {"bytes": base64.b64encode(value).decode()}
    if isinstance(value, spatial.Point):
        return {"point": [value.srid, *value]}
    zone = getattr(getattr(value, "tzinfo", None), "zone", None)
    return {type(value).__name__: [value.iso_format(), None if zone == "UTC" else zone]}


def _typed(value: Any) -> Any:
    if isinstance(value, list) and value and not isinstance(value[0], str | int):
        return list(map(_typed, value))
    if not isinstance(value, dict):
        return value
    [(kind, content)] = value.items()
    if kind == "float":
        return float(content)
    if kind == "bytes":
        return base64.b64decode(content)
    if kind == "point":
        geographic = content[0] in (4326, 4979)
        return (spatial.WGS84Point if geographic else spatial.CartesianPoint)(content[1:])
    text, zone = content
    moment: Any = _TEMPORAL[kind].from_iso_format(text)
    if zone:
        return moment.astimezone(pytz.timezone(zone))
    # The driver would send its own zero offset as the zone UTC.
    offset = moment.utcoffset() if kind == "DateTime" else None
    return moment if offset is None else moment.replace(tzinfo=timezone(offset))
