"""The thesauri on which commands are timed, each with a glossary."""

from pathlib import Path

from loaders.thesaurus import read_thesaurus
from termloom.sheets import csv_bytes

NAMES = ("demo", "stw", "agrovoc", "stw10")
EXAMPLE = Path(__file__).parents[2] / "termloom" / "example"


def tenfold(source: Path, target: Path) -> Path:
    """Ten copies of a thesaurus as one table, each copy's labels with a word of its own."""
    words = ["", "coastal", "regional", "digital", "seasonal", "urban", "maritime", "alpine"]
    columns = [(kind, tag) for kind in ("preferred", "alternative") for tag in ("en", "de")]
    rows = [
        ["id", "broader", "related", "prefLabel_en", "prefLabel_de", "altLabel_en", "altLabel_de"]
    ]
    concepts = read_thesaurus(source).concepts
    numbers = {concept.uri: number for number, concept in enumerate(concepts)}
    for copy, word in enumerate([*words, "tropical", "nordic"]):
        for concept in concepts:
            links = [[concept.uri], concept.broader, concept.related]
            cells = [
                [f"c{copy}-{numbers[uri]}" for uri in uris if uri in numbers] for uris in links
            ]
            cells += [
                [f"{word} {text}".strip() for text, *rest in concept.labels if rest == [tag, kind]]
                for kind, tag in columns
            ]
            rows.append([" | ".join(cell) for cell in cells])
    target.write_bytes(csv_bytes(rows))
    return target


def thesaurus_files(name: str, data: Path, scratch: Path) -> tuple[Path, Path]:
    stw, glossary = data / "thesauri/stw-skos.ttl", data / "glossaries/openstax-economics.csv"
    if name == "demo":
        return EXAMPLE / "economics.ttl", EXAMPLE / "glossary.csv"
    if name == "agrovoc":
        return data / "thesauri/agrovoc-en.rdf.gz", glossary
    return tenfold(stw, scratch / "stw10.csv") if name == "stw10" else stw, glossary
