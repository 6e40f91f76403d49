"""Tell a file's format from its content, with its suffix as a hint only."""

import re

from loaders.files.markup import root_name

_COMMENTS = r"(?:\s*+#[^\n]*+)*+\s*+"
_NODE = r"(?:<[^<>\s]*>|_:\S+)"
_TURTLE = re.compile(
    rf"{_COMMENTS}(?:@(?:prefix|base)\s|(?i:prefix)\s+[\w.-]*:\s*<|(?i:base)\s+<"
    rf"|(?:{_NODE}|\[\s*\]?)\s*(?:<[^<>\s]*:[^<>\s]*>\s*[<\"_\[]|a\s+<)|{_NODE}\s*\{{)"
)
_QUAD = re.compile(
    rf'^{_NODE}\s+{_NODE}\s+(?:{_NODE}|"(?:[^"\\\n]|\\.)*+"\S*)[ \t]+{_NODE}[ \t]*\.', re.MULTILINE
)
_XML_ROOTS = {"martif": "tbx", "tbx": "tbx", "lexicalresource": "wn-lmf", "html": "html"}
_XML_ROOTS |= {"termentry": "tbx", "conceptentry": "tbx"}
_SUFFIXES = {".ttl": "turtle", ".n3": "turtle", ".nt": "turtle", ".trig": "turtle"}
_SUFFIXES |= {".nq": "nquads", ".jsonld": "jsonld", ".json": "json", ".obo": "obo"}
_SUFFIXES |= dict.fromkeys((".rdf", ".owl", ".xml", ".tbx", ".skos", ".xlsx"), "unknown")


def detect(text: str, suffix: str) -> str:
    """The name of a format that announces itself, or "" for plain text and tables."""
    head = text[:100_000]
    if _TURTLE.match(head):
        return "nquads" if _QUAD.search(head) else "turtle"
    if re.search(r"(?i)roget'?s", head) and "CLASS I" in head and "1. Existence" in head:
        return "roget"
    root = root_name(text).lower()
    if root in _XML_ROOTS:
        return _XML_ROOTS[root]
    if (root == "ontology" and "rdf:about" not in head) or re.match(r"\s*Prefix[(:]", head):
        return "owl-syntax"
    if root and "http://www.w3.org/1999/02/22-rdf-syntax-ns#" in head:
        return "rdfxml" if root == "rdf" or "rdf:about" in head else "xml"
    if head.lstrip().startswith("<?xml") or (root and "</" in head):
        return "xml"
    if re.match(r'\s*(?:\[\s*)?\{\s*["}]', head):
        return "jsonld" if re.search('"@(?:context|id|graph|type)"', text) else "json"
    if re.search(r"(?im)^[ \t]*\[Term\][ \t]*$|\A\s*format-version:", head):
        return "obo"
    return _SUFFIXES.get(suffix.lower(), "")
