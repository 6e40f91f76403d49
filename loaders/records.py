"""The records that readers make, the graph keeps and the model learns from."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

UNDETERMINED = "und"
GENERAL_SPACE = "G"

LabelKind = Literal["preferred", "alternative", "hidden", "retired"]
OppositionKind = Literal["scalar", "complementary", "dual", "global"]
Origin = Literal["stated", "proposed"]

# Past six letters, capitals are a house style (AGRICULTURE) far more often than an acronym.
_ACRONYM = re.compile(r"(?=(?:[^A-Z]*[A-Z]){2,6}[^A-Z]*$)[A-Z0-9&./+-]+s?")
_ACCENTS = re.compile("[\u0300-\u036f]")


def clean_text(text: str) -> str:
    """Compose accents and collapse white space."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def term_key(text: str) -> str:
    """The identity of a term within a language: lower case, unless it is an acronym.

    >>> term_key(" Cafe\u0301  Society"), term_key("CAP"), term_key("Cap")
    ('café society', 'CAP', 'cap')
    """
    text = clean_text(text)
    return text if _ACRONYM.fullmatch(text) else text.lower()


@lru_cache(maxsize=1024)
def base_language(tag: str | None) -> str:
    """A language tag without its region.

    >>> base_language("en-GB"), base_language("")
    ('en', 'und')
    """
    return re.split("[-_]", (tag or "").strip())[0].lower() or UNDETERMINED


class Term(NamedTuple):
    """The identity of a word or phrase."""

    key: str
    language: str

    @classmethod
    def of(cls, text: str, language: str | None) -> "Term":
        return cls(term_key(text), base_language(language))


class Label(NamedTuple):
    """A label as written. A retired one belonged to a concept that its bearer replaced."""

    text: str
    language: str = UNDETERMINED
    kind: LabelKind = "preferred"


class Note(NamedTuple):
    text: str
    language: str = UNDETERMINED
    kind: Literal["definition", "scope"] = "definition"


@dataclass(slots=True)
class Concept:
    """A node of a thesaurus. Its links hold URIs, which may lie outside the thesaurus."""

    uri: str
    labels: list[Label] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    broader: list[str] = field(default_factory=list)
    related: list[str] = field(default_factory=list)
    schemes: list[str] = field(default_factory=list)
    notation: str = ""
    heading: bool = False  # a category that files concepts and is never a subject itself
    deprecated: bool = False
    replaced_by: list[str] = field(default_factory=list)

    def label(self, language: str = "en") -> str:
        """The best label for a reader of `language`, or the URI if there is none."""
        wanted = base_language(language)

        def rank(label: Label) -> tuple[bool, bool, bool, Label]:
            own = base_language(label.language)
            return label.kind != "preferred", own != wanted, own != UNDETERMINED, label

        return min(self.labels, key=rank).text if self.labels else self.uri


class Opposition(NamedTuple):
    """An entry of an antonym list. Each end, and the context, is a concept's URI or a term."""

    a: str
    b: str
    kind: OppositionKind = "global"
    context: str = ""
    origin: Origin = "stated"


class Correspondence(NamedTuple):
    """A speciality concept and a general one. Files may give labels; the graph gives URIs."""

    speciality: str
    general: str
    weight: float = 1.0
    origin: Origin = "stated"


@dataclass(slots=True)
class Thesaurus:
    name: str
    title: str = ""
    concepts: list[Concept] = field(default_factory=list)
    oppositions: list[Opposition] = field(default_factory=list)
    correspondences: list[Correspondence] = field(default_factory=list)
    format: str = ""  # the reader's name for `source`
    source: bytes = b""  # the file, unpacked, so that an export loses nothing
    notices: list[str] = field(default_factory=list)  # what the user should know about the reading


class Word(NamedTuple):
    """A term's use in one sense: the sense's rank among the term's own, and how often it is met."""

    text: str
    language: str
    rank: int = 1
    frequency: int = 0


class Sense(NamedTuple):
    id: str
    words: tuple[Word, ...]
    pos: str = ""  # n, v, a, r, or empty if unknown
    definition: str = ""
    language: str = UNDETERMINED  # of the definition
    examples: str = ""
    domain: str = ""
    evokes: tuple[tuple[str, float], ...] = ()  # concept URIs with their weights


class Relation(NamedTuple):
    """A link between two senses of one lexicon, or between one word of each."""

    subject: str
    kind: str  # hypernym, similar, derived, antonym, ...
    object: str
    subject_word: str = ""
    object_word: str = ""


@dataclass(slots=True)
class Lexicon:
    """Senses and their words.

    A kernel ties words to the general concepts; a dictionary defines general words; a translation
    puts words of another language on a dictionary's senses; a glossary (a term list is one with no
    definitions) belongs to a speciality.
    """

    name: str
    kind: Literal["kernel", "dictionary", "translation", "glossary"]
    senses: list[Sense] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


class SenseId(NamedTuple):
    """A sense's identity. A speciality concept's reading is (the speciality's name, its URI)."""

    source: str
    id: str


class Link(NamedTuple):
    """An emergent link between two terms of one language. `a` and `b` are keys, with a < b."""

    relation: Literal["synonym", "antonym"]
    a: str
    b: str
    language: str
    space: str  # GENERAL_SPACE or a speciality's name
    context: str  # empty if the link holds anywhere
    score: float
    angle: float
    sense_a: SenseId
    sense_b: SenseId
    because: tuple[str, ...]  # labels of the concepts that explain it
    reason: str  # the evidence, in an editor's words
    stated: bool
    kind: OppositionKind | None = None  # antonyms only
    status: Literal["proposed", "accepted"] = "proposed"

    @property
    def identity(self) -> tuple[str, ...]:
        """No two links of a graph agree in all of these."""
        return self.relation, self.a, self.b, self.language, self.space, self.context
