"""What the headers of people's tables call each kind of column."""

import re
from functools import lru_cache
from typing import NamedTuple

from loaders.languages import CODES, language_tag
from loaders.tables.rows import Table
from loaders.tables.table import column_key

_NAMES = {
    "id": """id, identifier, identifiant, uri, iri, url, concept id, concept uri, concept iri,
        term id, class id, category id, node id, key, nr""",
    "notation": "notation, code, concept code, term code, class number, number, sn code",
    "label": """label, preflabel, preferred label, preferred term, preferred name, pt, term, name,
        descriptor, concept, keyword, headword, entry, word, phrase, title, term name, concept name,
        category name, terms pt npt, child, child term, child name""",
    "group": "category, categorie, kategorie, subject, class, heading, topic, group, theme, facet",
    "depth": "level, depth, niveau, ebene",
    "alternative": """altlabel, alternative label, alternate label, alternative term, synonym,
        alternative name, alt term, uf, used for, use for, non preferred term, npt, entry term,
        variant, alias, aliases, abbreviation, acronym, synonyme, ep, employe pour""",
    "hidden": "hiddenlabel, misspelling",
    "definition": """definition, def, description, meaning, gloss, explanation, definicion,
        beschreibung, bedeutung, erklarung, definizione""",
    "scope": "scopenote, sn, scope, note, comment, note d application, na",
    "broader": """broader, bt, broader term, broader concept, broader id, broader uri, parent,
        parent id, parent iri, parent uri, parent code, parent term, parent label, parent name,
        parent concept, parent category, subclass of, is a, tg, terme generique, oberbegriff""",
    "narrower": """narrower, nt, narrower term, narrower concept, children, ts, terme specifique,
        unterbegriff""",
    "related": "related, rt, related term, related concept, see also, ta, terme associe",
    "use": "use, see, use instead, em, employer",
    "relation": "relation, relationship, relation type, rel",
    "opposite": "opposite, opposite of, antonym, antonyme",
    "language": "language, lang, language code, langue, sprache, locale",
    "domain": """domain, domaine, field, subject field, mt, microthesaurus, scheme, inscheme,
        fachgebiet""",
    "deprecated": "deprecated, obsolete, is obsolete, obsoletion reason",
    "status": "status, statut",
    "replaced_by": "replaced by, isreplacedby, replacement",
    "example": "example, exemple, beispiel",
}
# A header in one of these words says what language the table is in.
_OWN_WORDS = {"terme": "fr", "libelle": "fr", "descripteur": "fr", "vedette": "fr", "nom": "fr"}
_OWN_WORDS |= {"begriff": "de", "benennung": "de", "bezeichnung": "de", "deskriptor": "de"}
_OWN_WORDS |= {"termino": "es", "termine": "it", "termo": "pt"}

_ROLES = {
    name.replace(" ", "").strip(): role
    for role, names in _NAMES.items()
    for name in names.split(",")
} | dict.fromkeys(_OWN_WORDS, "label")
_PREFERRED = {"pt", "preferredterm", "descriptor"}
_DIRECTIONS = {"broader": "broader", "parent": "broader", "narrower": "narrower"}
_VAGUE = {"concept", "entry", "title", "name"}
_LEVEL = re.compile(r"(?:level|lvl|l|tier|niveau|ebene|nivel|category|cat)(\d+)(?:name|label)?")
_SUBLEVEL = re.compile(
    r"((?:sub)+)(?:category|categorie|class|topic|group|term|domain|field|theme|heading)"
)
_PREFIX = re.compile(r"^(?:skos|skosxl|rdfs|dct|dcterms|dc|owl) ")


class Column(NamedTuple):
    role: str
    language: str = ""
    level: int = 0  # for the role "level"
    name: str = ""  # tells apart the columns of one role


@lru_cache(maxsize=4096)
def recognise_column(cell: str) -> Column | None:
    """What a header cell stands for.

    >>> recognise_column("skos:altLabel@en-GB")[:2], recognise_column("Level 2 (French)")[:3]
    (('alternative', 'en-GB'), ('level', 'fr', 2))
    """
    words = _PREFIX.sub("", column_key(cell)).split()
    if column := _plain_column(words, ""):
        return column
    for size in (1, 2):
        rest, tag = words[:-size], words[-size:]
        is_tag = tag and tag[0] in CODES and all(len(part) == 2 for part in tag[1:])
        if is_tag and (column := _plain_column(rest, language_tag("-".join(tag)))):
            return column
        if is_tag and not rest and len(tag[0]) != 3 and tag != ["no"]:
            return Column("label", language_tag("-".join(tag)))
    if words and words[0] in CODES:
        return _plain_column(words[1:], CODES[words[0]])
    if words and words[0] in _DIRECTIONS:  # "Broader subject", "Parent node id"
        other = _plain_column(words[1:], "")
        if other and other.role in ("id", "notation", "label", "group"):
            return Column(_DIRECTIONS[words[0]], name="".join(words))
    explained = re.fullmatch(r"([^()]+)\([^()]*\)\W*", cell[:100])  # "Used for (UF)"
    return recognise_column(explained[1]) if explained and _is_remark(cell) else None


def _is_remark(cell: str) -> bool:
    """Whether brackets only repeat or comment on a name. "Term (law)" may be an entry instead."""
    inside = column_key(cell.partition("(")[2])
    return inside in ("optional", "required") or inside.replace(" ", "") in _ROLES


def known_columns(table: Table) -> dict[int, Column]:
    """The columns that a table's header names, by position, with one of labels to a language."""
    named = {i: recognise_column(cell) for i, cell in enumerate(table.header)}
    columns = {position: column for position, column in named.items() if column}
    roles = [column.role for column in columns.values()]
    if "group" in roles and "label" not in roles and "level" not in roles:
        # With no "Term" beside it, the last "Category" or "Subject" is the term.
        last = max(position for position, column in columns.items() if column.role == "group")
        columns[last] = columns[last]._replace(role="label")
    labels = [(position, column) for position, column in columns.items() if column.role == "label"]
    seen = set()
    for position, column in sorted(labels, key=lambda pair: _precedence(pair[1])):
        if column.language in seen and column.name in _PREFERRED:
            columns[position] = column._replace(role="use")
        elif column.language in seen:
            del columns[position]
        seen.add(column.language)
    return columns


def _precedence(column: Column) -> tuple[bool, bool]:
    """Of two columns of labels, "Term" is the row's own; "Preferred term" says which to use."""
    return column.name in _VAGUE, column.name in _PREFERRED


def header_language(column: Column) -> str:
    """The language that a label column's name is in, where that is not English."""
    return _OWN_WORDS.get(column.name, "")


def _plain_column(words: list[str], language: str) -> Column | None:
    name = "".join(words)
    if level := _LEVEL.fullmatch(name):
        return Column("level", language, int(level[1]))
    if level := _SUBLEVEL.fullmatch(name):
        return Column("level", language, 1 + len(level[1]) // 3, name)
    for known in (name, name.removesuffix("s"), name.rstrip("0123456789")):
        if known in _ROLES:
            return Column(_ROLES[known], language, name=known)
    return None
