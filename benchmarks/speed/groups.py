"""Every command, in groups. Those that change the graph come after those that read it."""

import json
import sys
from pathlib import Path

from benchmarks.speed.bench import Bench

_DEFINITIONS = (
    "shrinkflation,a fall in the size of a good while its price stays",
    "windfall levy,a one-off tax on profits that a firm did nothing to earn",
)
_TERMS = "price hike\nfarm subsidy\njobless rate\nvalue-added levy\ngrain harvest\n"


def build(bench: Bench) -> None:
    bench.note_stages(bench.once("first `build`", *bench.build))
    status = Path(f"/proc/{bench.server.process().pid}/status").read_text(encoding="ascii")
    bench.note("Server's peak memory", f"{int(status.split('VmHWM:')[1].split()[0]) >> 10:,} MB")
    bench.time("`build`, nothing changed", *bench.build)
    for title, definition in zip(("one new definition", "another"), _DEFINITIONS, strict=True):
        with bench.glossary.open("a", encoding="utf-8") as stream:
            stream.write(definition + "\n")
        bench.once(f"`build`, {title}", *bench.build)
    bench.time("`learn`, nothing changed", "learn")
    bench.time("`emerge`, nothing changed", "emerge")
    bench.once("`server stop`", "server", "stop")
    files = (file for file in bench.server.store_folder.rglob("*") if file.is_file())
    bench.note("Store on disk", f"{sum(file.stat().st_size for file in files) / 1e6:,.0f} MB")
    bench.once("`server start`", "server", "start")
    bench.once("`show`, the first after that", "show", "inflation")


def lookup(bench: Bench) -> None:
    pairs = bench.data / "gold/simlex-999.tsv"
    bench.time("`check`", "check", bench.thesaurus)
    bench.time("`status`", "status")
    bench.time("`history`", "history")
    bench.time("`show`", "show", "inflation")
    bench.time("`synonyms`", "synonyms", "wages")
    bench.time("`antonyms`", "antonyms", "inflation")
    bench.time("`synonyms`, none stored", "synonyms", "inflation")
    bench.time("`synonyms --context`", "synonyms", "bank", "--context", "money")
    bench.time("`antonyms` of a new phrase", "antonyms", "high urban wages")
    bench.time("`neighbours`", "neighbours", "inflation")
    bench.time("`compare`", "compare", "inflation", "deflation")
    bench.time("`distribution`", "distribution", "inflation")
    bench.time("`extract`", "extract")
    bench.time("`score`, 999 pairs", "score", pairs)
    bench.time("`evaluate`, 999 pairs", "evaluate", pairs)
    bench.time("`browse --no-open`", "browse", "inflation", "--no-open")


def queries(bench: Bench) -> None:
    """Those that only read, asked about "inflation" and then "deflation"."""
    timings = {}
    for query in json.loads(bench.run("query", "--json").output):
        if not query["writes"]:
            needed = sum(parameter["required"] for parameter in query["parameters"])
            name = query["name"]
            timings[name] = bench.best("query", name, *["inflation", "deflation"][:needed])
            print(f"{bench.name}: query {name}: {timings[name]}", file=sys.stderr)
    slowest = max(timings, key=timings.__getitem__)
    bench.note("`query NAME`, median", sorted(timings.values())[len(timings) // 2])
    bench.note("`query NAME`, slowest", f"{timings[slowest]} ({slowest})")


def export(bench: Bench) -> None:
    bench.time("`report`", "report", "-o", bench.scratch / "report.html")
    for suffix in ("ttl", "ru", "tsv", "csv", "xlsx", "vec", "txt", "json"):
        language = ["--language", "en"] if suffix in ("txt", "json") else []
        bench.time(f"`export`, .{suffix}", "export", "-o", bench.scratch / f"x.{suffix}", *language)


def editor(bench: Bench) -> None:
    terms, titles = bench.file("terms.txt", _TERMS), bench.data / "documents/quadflor-titles.tsv"
    glossary = bench.data / "glossaries/openstax-economics.csv"
    bench.once("first `match`, which encodes the labels", "match", terms)
    bench.time("`match`, 5 terms", "match", terms)
    bench.time("`match`, 528 terms", "match", glossary, "--no-review")
    bench.time("`place`, 5 terms", "place", terms)
    bench.time("`place`, 528 terms", "place", glossary, "--no-review")
    bench.once("`index`, 100 titles", "index", titles)
    bench.time("`search`", "search", "labour migration")


def review(bench: Bench) -> None:
    book = bench.scratch / "review.xlsx"
    bench.once("first `suggest`", "suggest")
    bench.time("`suggest`", "suggest")
    bench.time("`review send`, 100 rows", "review", "send", book, "--top", 100, "--overwrite")
    bench.time("`review receive`", "review", "receive", book)
    [first, second] = json.loads(bench.run("suggest", "--top", 2, "--json").output)
    bench.once("`review accept`", "review", "accept", first["id"])
    bench.once("`review reject`", "review", "reject", second["id"])
    bench.once("`review add`", "review", "add", "label", "general price surge", "inflation")
    bench.time("`review log`", "review", "log")
    bench.once("`review undo`", "review", "undo")
    bench.once("`build`, two new decisions", *bench.build)


def loads(bench: Bench) -> None:
    for kind, text in {
        "glossary": "term,definition\ngreedflation,a rise in prices due to wider margins\n",
        "terms": _TERMS,
        "correspondences": "speciality,general\ninflation,money\n",
        "opposites": "a,b\nboom,slump\n",
    }.items():
        bench.once(f"`load {kind}`", "load", kind, bench.file(f"own-{kind}.csv", text))
    bench.once("`load speciality`, nothing changed", "load", "speciality", bench.thesaurus)
    bench.once("`emerge` after these", "emerge")
    bench.once("`remove` a glossary", "remove", "own-glossary", "--yes")


def store(bench: Bench) -> None:
    file = bench.scratch / "graph.gz"
    bench.once("`backup`", "backup", file)
    bench.once("`restore`, over the same graph", "restore", file, "--yes")


def corpus(bench: Bench) -> None:
    texts, moby = bench.data / "corpus/en-economics", bench.data / "gold/moby-thesaurus.txt.xz"
    bench.once("`corpus build`, 6 million words", "corpus", "build", texts)
    bench.time("`corpus neighbours`", "corpus", "neighbours", "recession")
    bench.time("`corpus evaluate`", "corpus", "evaluate", "--moby", moby)
    bench.time("`corpus list`", "corpus", "list")
    bench.time("`extract`, 6 million words", "extract", texts)
    bench.once("`corpus remove`", "corpus", "remove", "en")


def general(bench: Bench) -> None:
    bench.once("`emerge --all`", "emerge", "--all")
    bench.once(
        "`load lexicon`, French", "load", "lexicon", bench.data / "lexicons/wn-data-fra.tab.gz"
    )
    bench.once("`learn` after it", "learn")
    bench.once("`load starter`, again", "load", "starter")


GROUPS = {
    group.__name__: group
    for group in (build, lookup, queries, export, editor, review, loads, store, corpus, general)
}
# The speciality hardly bears on these, so only the demo has them unless they are asked for.
ON_THE_DEMO = ("corpus", "general")
