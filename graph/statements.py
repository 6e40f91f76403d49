"""A user's own Cypher statement."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from neo4j import exceptions

from graph.errors import GraphError
from graph.store import Row, Store


class Answer(NamedTuple):
    rows: list[Row]
    changes: dict[str, int]  # such as {"nodes created": 1}


def run_statement(store: Store, cypher: str, parameters: Mapping[str, Any], write: bool) -> Answer:
    """Without `write`, it is the server that refuses any change."""
    with store.session(read_only=not write) as session:
        try:
            result = session.run(cypher, dict(parameters))
            rows = [dict(record.items()) for record in result]
            counters = vars(result.consume().counters)
        except exceptions.ClientError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise GraphError("This query changes the graph; add --write to let it.") from error
            if error.code == "Neo.ClientError.Statement.SyntaxError":
                raise GraphError(f"Cypher: {str(error.message).splitlines()[0]}") from error
            raise
    changes = {name: count for name, count in counters.items() if not name.startswith("_")}
    return Answer(rows, {name.replace("_", " "): count for name, count in changes.items() if count})
