"""A thesaurus's default name, and URIs for concepts whose file gives none."""

import hashlib
import re
from urllib.parse import quote, unquote

from loaders.files.source import Location, file_name
from loaders.records import clean_text

MINTED = "urn:termloom:"

_IRI = re.compile(r"(?:[a-z][a-z0-9+.-]*://|urn:|tag:|info:)\S+", re.IGNORECASE)
_VERSION = re.compile(r"v\d[\d.-]*|\d+(?:[.-]\d+)+|(?:19|20)\d\d(?:\d{4})?|versions?|releases?")
_VERSION_SUFFIX = re.compile(r"[-_](?:v\d[\d.]*|\d+(?:\.\d+)+|\d{4}-\d\d-\d\d)$")
_FILE_SUFFIX = re.compile(r"\.(?:owl|rdf|ttl|obo|xml|skos|nt|jsonld|html?)$")
_OPAQUE = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){4}[0-9a-f]{8}")
_GENERIC = re.compile(
    r"(?:the|my|main|default|concept|skos)?-?"
    r"(?:thesaurus|thesauri|thes|s?cheme?a?|vocab|vocabulary|vocabularies|voc|taxonomy|ontology"
    r"|onto|glossary|terminology|classification|concept|term|subject|topic|keyword|list|skos|core"
    r"|data|dataset|def|id|ns|kos|cs|resource|root|top|index|this|main|default|authority"
    r"|authorities|categories|www|\w\w?|\w?[\d-]+)s?"
)
_PUBLIC_SUFFIX = re.compile(r"(?:\.(?:ac|co|com|edu|gov|gouv|org))?\.[a-z]+(?::\d+)?$")


def default_name(identifier: str, location: Location) -> str:
    """A name from a scheme's URI, else the file's stem.

    A generic last segment takes the segments before it, back to one that is distinctive.

    >>> default_name("http://zbw.eu/stw/version/9.06", "a.ttl"), default_name("", "birds.csv.gz")
    ('stw', 'birds')
    >>> default_name("http://vocabularies.unesco.org/thesaurus", "a.ttl")
    'unesco-thesaurus'
    """
    stem = clean_text(file_name(location).stem) or "thesaurus"
    if not identifier or identifier.startswith((MINTED, "file:", "_:")):
        return stem
    host, *path = re.split("[/#?=:]+", re.sub(r"^\w+:/*", "", unquote(identifier).lower()))
    *subdomains, owner = _PUBLIC_SUFFIX.sub("", host).split(".")
    segments = [owner, *(part for part in reversed(subdomains) if not _GENERIC.fullmatch(part))]
    segments += [
        _VERSION_SUFFIX.sub("", _FILE_SUFFIX.sub("", segment))
        for segment in path
        if not _VERSION.fullmatch(segment) and segment not in ("latest", "current")
    ]
    name: list[str] = []
    for segment in reversed(segments):
        slug = "-".join(re.findall(r"[^\W_]+", segment))
        if _OPAQUE.fullmatch(slug):
            name.append(slug[:8])
        elif slug and not _GENERIC.fullmatch(slug):
            return "-".join([slug, *reversed(name)])
        elif slug:
            name.append(slug)
    return "-".join(reversed(name)) or stem


def is_iri(text: str) -> bool:
    return bool(_IRI.fullmatch(text))


def concept_uri(thesaurus: str, identifier: str) -> str:
    """The identifier if it is an IRI, else one made from it and the thesaurus's name.

    >>> concept_uri("garden", "1.10"), concept_uri("garden", "black pepper")
    ('urn:termloom:garden:1.10', 'urn:termloom:garden:black%20pepper')
    """
    if is_iri(identifier):
        return re.sub(r'[<>"{}|\\^`]', lambda unsafe: quote(unsafe[0]), identifier)
    return f"{MINTED}{quote(thesaurus, safe='')}:{quote(clean_text(identifier), safe='/:')}"


def digest(content: object) -> str:
    """A short, stable name for strings and nested lists of them."""
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:12]
