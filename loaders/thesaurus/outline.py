"""Indented outlines, and thesauri printed as a term with its BT, NT and RT lines below."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from loaders.errors import InputError
from loaders.records import Thesaurus
from loaders.tables.columns import Column, recognise_column
from loaders.thesaurus.assembly import assemble
from loaders.thesaurus.entries import Entry, nested, path_entries

_LINE = re.compile(
    r"(?P<hashes>#+ )?(?P<indent>[\s│├└─|]*)(?P<marks>(?:[-*+–.]++[ \t]|[•◦▪] ?)++|-+(?=[^\W\d]))?"
    r"\s*(?:(?P<number>\d+(?:\.\d+)*)(?:[.)]?\s+))?(?P<text>.*)"
)
_TAGGED = re.compile(r"(USE|UF|[BNR]T|SN|DEF|TT|T[GSA]|E[MP]|NA)(\d*)\b[:.]?\s+(.+)")
_UNDERLINED_TITLE = re.compile(r"\A\s*+[^\n]++\n={3,} *\n")
PATH_STEP = " > "
_STRAY_SPACE = 1
_STEP = 2  # the least difference in depth that makes a level
_HEADING_DEPTH = -20  # Markdown headings stand above any indentation
_PROSE_WORDS = 12


class _Line(NamedTuple):
    place: str
    depth: int
    number: str
    text: str


def parse_outline(text: str, place: str, name: str) -> Thesaurus:
    """Depth is shown by indentation, Markdown headings, repeated dashes or numbers such as 1.2."""
    lines = list(_lines(text, place))
    if not lines:
        raise InputError(f"{place} is empty.")
    if sum(bool(_TAGGED.fullmatch(line.text)) for line in lines) > len(lines) / 5:
        return assemble(list(_displayed(lines)), name)
    if median(len(line.text.split()) for line in lines) > _PROSE_WORDS:
        raise InputError(f"{place} reads as prose, not as a thesaurus.")
    if sum(PATH_STEP in line.text for line in lines) > len(lines) / 3:
        return assemble(path_entries(list(_paths(lines))), name)
    if (
        lines[0].text.lower() in ("term", "label", "concept")
        and lines[1:]
        and lines[1].depth <= lines[0].depth
    ):
        lines = lines[1:]
    entries = [Entry(line.place) for line in lines]
    for entry, line in zip(entries, lines, strict=True):
        entry.add(Column("label"), line.text)
        entry.add(Column("notation"), line.number)
    parents = nested([line.depth for line in lines], _STRAY_SPACE)
    return assemble(path_entries(list(zip(entries, parents, strict=True))), name)


def _lines(text: str, place: str) -> Iterator[_Line]:
    text = _UNDERLINED_TITLE.sub(lambda title: "\n" * title[0].count("\n"), text)
    written = [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1)]
    matches = [
        (number, match)
        for number, line in written
        if any(map(str.isalnum, line))
        and not line.startswith("```")
        and (match := _LINE.fullmatch(line))
    ]
    # In "3 body problem" the number is part of the label, unless nearly every line has one.
    numbered = sum(bool(match["number"]) for _, match in matches) > 0.8 * len(matches)
    widths = [len(match["indent"].expandtabs(4)) for _, match in matches]
    steps = Counter(b - a for a, b in pairwise(widths) if b > a)
    by_one_space = steps[1] > steps.total() / 2 and sum(map(bool, widths)) > len(widths) / 3
    for (number, match), width in zip(matches, widths, strict=True):
        code = match["number"] if numbered and match["number"] else ""
        start = "text" if code or not match["number"] else "number"
        if match["hashes"]:
            depth = _HEADING_DEPTH + _STEP * len(match["hashes"])
        else:
            marks = (match["marks"] or "").replace(" ", "")
            depth = width * (_STEP if by_one_space else 1) + _STEP * (len(marks) + code.count("."))
        yield _Line(f"{place}, line {number}", depth, code, match.string[match.start(start) :])


def _paths(lines: list[_Line]) -> Iterator[tuple[Entry, int]]:
    """The steps of lines such as "plants > trees > oak", each with its parent's index."""
    count = 0
    for line in lines:
        if line.depth < 0:  # a comment, not a Markdown heading
            continue
        for position, step in enumerate(filter(str.strip, line.text.split(PATH_STEP))):
            entry = Entry(line.place)
            entry.add(Column("label"), step)
            yield entry, count - 1 if position else -1
            count += 1


def _displayed(lines: list[_Line]) -> Iterator[Entry]:
    """The entries of an alphabetical display. A deeper line with no tag repeats the last tag."""
    margin = min(line.depth for line in lines)
    entry, column = None, None
    for line in lines:
        tagged = _TAGGED.fullmatch(line.text)
        if entry and tagged:
            # TT and BT2 name ancestors, which follow from the direct links.
            is_direct = tagged[2] in ("", "1")
            column = recognise_column(tagged[1]) if is_direct else None
            if column:
                entry.add(column, tagged[3])
        elif not entry or line.depth <= margin + _STRAY_SPACE:
            entry, column = Entry(line.place), None
            entry.add(Column("label"), line.text)
            yield entry
        elif column and column.role in ("scope", "definition"):
            entry.add(column, f"{entry.cells[column.role].pop()[0]} {line.text}")
        elif column:
            entry.add(column, line.text)
