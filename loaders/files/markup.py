"""XML, read without opening any entity or DTD outside the file."""

import io
import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from xml.sax.saxutils import XMLGenerator

from loaders import limits
from loaders.errors import InputError

Handler = Callable[..., Any] | None

_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*\?>")
_ROOT = re.compile(
    r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>)*+"
    r"<(?:[\w.-]+:)?([\w.-]+)(?:\s+[\w:.-]+\s*=|\s*/?>)",
    re.DOTALL | re.IGNORECASE,
)


def root_name(text: str) -> str:
    """The local name of the first element, or "" if the text does not start as XML does."""
    root = _ROOT.match(text)
    return root[1] if root else ""


def without_declaration(text: str) -> str:
    """Decoded XML, less the declaration of an encoding that it no longer has."""
    declaration = _DECLARATION.match(text)
    return "\n" * declaration[0].count("\n") + text[declaration.end() :] if declaration else text


def parse_xml(text: str, place: str) -> Element:
    """The tree of a document, with the prefixes taken off its element and attribute names."""
    builder = TreeBuilder()

    def start(name: str, attributes: dict[str, str]) -> None:
        builder.start(_local(name), {_local(key): value for key, value in attributes.items()})

    _run(text, place, start, lambda name: builder.end(_local(name)), builder.data)
    return builder.close()


def expand_entities(text: str, place: str) -> str:
    """The same document with its entities written out and no DOCTYPE."""
    expanded = io.StringIO()
    writer = XMLGenerator(expanded)
    _run(text, place, writer.startElement, writer.endElement, writer.characters)
    return expanded.getvalue()


def check_xml(text: str, place: str) -> None:
    """Raise an error that gives the line, if the document is not well formed."""
    _run(text, place)


def check_depth(depth: int, place: str) -> None:
    if depth > limits.NESTING_LEVELS:
        raise InputError(f"{place} is nested past the limit of {limits.NESTING_LEVELS} levels.")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _run(
    text: str, place: str, start: Handler = None, end: Handler = None, data: Handler = None
) -> None:
    """Parse. Expat opens nothing by itself, and stops entities that multiply the text."""
    parser = expat.ParserCreate()
    depth = 0

    def enter(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        check_depth(depth, place)
        if start:
            start(name, attributes)

    def leave(name: str) -> None:
        nonlocal depth
        depth -= 1
        if end:
            end(name)

    def refuse_entity(name: str | None, *_: object) -> int:
        raise InputError(
            f"{place}, line {parser.CurrentLineNumber}: the entity “{name}” lies outside the file, "
            "and termloom opens no other file. Write its text in place."
        )

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.CharacterDataHandler = data
    parser.ExternalEntityRefHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(without_declaration(text), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(f"{place}, line {error.lineno}: not sound XML ({cause}).") from error
