"""Every command and named query as users call them: whole process, with the server running.

python -m benchmarks.speed DATA_FOLDER [--on demo stw agrovoc stw10] [--only build]

Each thesaurus gets a new workspace. Downloads are kept; with --cold, all that was computed from
them is made again for the first thesaurus. Memory is measured in a way that needs Linux.
"""

import argparse
import json
import re
import shlex
import shutil
import tempfile
from pathlib import Path

from benchmarks.measuring import TERMLOOM, Timing, print_markdown, timed
from graph.server import PrivateServer
from graph.server.downloads import cache_folder
from loaders.thesaurus import read_thesaurus
from termloom.sheets import csv_bytes

EXAMPLE = Path(__file__).parent.parent / "termloom" / "example"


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


def commands(thesaurus: Path, data: Path, scratch: Path) -> dict[str, list[object]]:
    terms, titles = scratch / "terms.txt", data / "documents/quadflor-titles.tsv"
    terms.write_text("price hike\nfarm subsidy\njobless rate\nvalue-added levy\ngrain harvest\n")
    return {
        "check": ["check", thesaurus],
        "status": ["status"],
        "history": ["history"],
        "show": ["show", "inflation"],
        "synonyms": ["synonyms", "wages"],
        "antonyms": ["antonyms", "inflation"],
        "synonyms --context": ["synonyms", "bank", "--context", "money"],
        "antonyms of a new phrase": ["antonyms", "high urban wages"],
        "neighbours": ["neighbours", "inflation"],
        "compare": ["compare", "inflation", "deflation"],
        "distribution": ["distribution", "inflation"],
        "extract": ["extract"],
        "score, 999 pairs": ["score", data / "gold/simlex-999.tsv"],
        "evaluate": ["evaluate", data / "gold/simlex-999.tsv"],
        "match --no-encoder": ["match", terms, "--no-encoder"],
        "place --no-encoder": ["place", terms, "--no-encoder"],
        "index --no-encoder, 100 titles": ["index", titles, "--no-encoder"],
        "search": ["search", "labour migration"],
        "suggest --no-encoder": ["suggest", "--no-encoder"],
        "export, SKOS": ["export", "-o", scratch / "export.ttl"],
        "export, Solr": ["export", "-o", scratch / "synonyms.txt", "--language", "en"],
        "report": ["report", "-o", scratch / "report.html"],
    }


def measure(name: str, options: argparse.Namespace, scratch: Path) -> dict[str, object]:
    server = PrivateServer(scratch / "workspace/server")

    def termloom(*arguments: object, runs: int = 1) -> Timing:
        return timed([*TERMLOOM, "--workspace", scratch / "workspace", *arguments], runs)

    thesaurus, original = thesaurus_files(name, options.data, scratch)
    glossary = Path(shutil.copy(original, scratch))
    build = ["build", thesaurus, "--glossary", glossary]
    try:
        first = termloom(*build)
        row: dict[str, object] = {"first `build`": first}
        for stage, seconds in re.findall(r"(?m)^(.+): ([\d.]+) s$", first.log):
            stage = re.sub(r"^Reading \S+$", "Reading the files", stage)
            stage = re.sub(r"\S+/\S+$", "the glossary", stage)
            stage = re.sub(rf"\b(agrovoc\S*|economics|{name})\b", "S", stage)
            row[f"- {stage}"] = round(float(row.get(f"- {stage}", 0)) + float(seconds), 1)
        row["`build`, nothing changed"] = termloom(*build, runs=2)
        with glossary.open("a", encoding="utf-8") as stream:
            stream.write("shrinkflation,a fall in the size of a good while its price stays\n")
        row["`build`, one new definition"] = termloom(*build)
        if options.only != "build":
            for title, arguments in commands(thesaurus, options.data, scratch).items():
                row[f"`{title}`"] = termloom(*arguments, runs=options.runs)
            row |= time_queries(termloom)
        status = Path(f"/proc/{server.process().pid}/status").read_text()
        row["Server's peak memory"] = f"{int(status.split('VmHWM:')[1].split()[0]) / 1024:,.0f} MB"
    finally:
        server.stop()
    size = sum(file.stat().st_size for file in server.store_folder.rglob("*") if file.is_file())
    return row | {"Store on disk": f"{size / 1e6:,.0f} MB"}


def time_queries(termloom) -> dict[str, object]:
    """The named queries that only read, asked about "inflation" and then "deflation"."""
    timings = {}
    for query in json.loads(termloom("query", "--json").output):
        needed = sum(parameter["required"] for parameter in query["parameters"])
        if not query["writes"]:
            values = ["inflation", "deflation"][:needed]
            timings[query["name"]] = termloom("query", query["name"], *values, runs=2)
    slowest = max(timings, key=timings.__getitem__)
    return {
        "`query NAME`, median": sorted(timings.values())[len(timings) // 2],
        "`query NAME`, slowest": f"{timings[slowest]} ({slowest})",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--on", nargs="+", default=["demo", "stw", "agrovoc", "stw10"])
    parser.add_argument("--only", choices=["build"])
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--annif", help="A command that suggests STW subjects for its input.")
    options = parser.parse_args()
    if options.cold:
        for computed in ("starter", "general"):
            shutil.rmtree(cache_folder() / computed, ignore_errors=True)

    columns = {}
    for name in options.on:
        with tempfile.TemporaryDirectory() as scratch:
            columns[name] = measure(name, options, Path(scratch))
        if options.annif and name == "stw":
            peer = timed(shlex.split(options.annif), 3, "Monetary policy in Peru")
            columns[name]["`annif suggest`"] = peer
    titles = dict.fromkeys(title for column in columns.values() for title in column)
    rows = ([title, *(str(c.get(title, "")) for c in columns.values())] for title in titles)
    print_markdown(["", *columns], rows)


if __name__ == "__main__":
    main()
