"""`termloom score` on 100,000 pairs against a sentence encoder on the same pairs, whole process.

python -m benchmarks.scoring_speed DATA_FOLDER [--workspace FOLDER]

The pairs are words of the Moby thesaurus, each with one of its related terms. The encoder is
all-MiniLM-L6-v2 at full precision under ONNX Runtime. It is timed encoding each distinct word once,
and encoding the pairs as they come.
"""

import argparse
import json
import lzma
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import TERMLOOM, print_markdown, timed

PAIRS = 100_000
PEER = "Xenova/all-MiniLM-L6-v2"
PEER_BATCH = 256


def pairs_in(table: Path) -> list[list[str]]:
    _header, *lines = table.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


def encode(table: Path, batch: int) -> None:
    """The peer's whole job: read the pairs and print their cosines."""
    from termloom.editor.encoder import Encoder

    pairs, encoder, scored = pairs_in(table), Encoder(PEER, table.parent), []
    for start in range(0, len(pairs), batch):
        some = pairs[start : start + batch]
        vectors = encoder.encode([word for pair in some for word in pair])
        cosines = (vectors[::2] * vectors[1::2]).sum(axis=1).tolist()
        scored += [{"a": a, "b": b, "cosine": x} for (a, b), x in zip(some, cosines, strict=True)]
    print(json.dumps(scored))


def workloads(data: Path, folder: Path) -> tuple[Path, Path]:
    """A table of pairs that the lexicon lists, and one of any pairs."""
    from termloom.building.starter import read_starter

    with lzma.open(data / "gold" / "moby-thesaurus.txt.xz", "rt") as lines:
        entries = [line.strip().split(",") for line in lines]
    draw = random.Random(0)
    pairs = [(entry[0], draw.choice(entry[1:])) for entry in draw.choices(entries, k=3 * PAIRS)]
    known = read_starter().model().index("en")
    listed = [pair for pair in pairs if known.keys() >= set(pair)]
    tables = folder / "listed.tsv", folder / "any.tsv"
    for table, chosen in zip(tables, (listed, pairs), strict=True):
        rows = [("a", "b"), *chosen[:PAIRS]]
        table.write_text("".join(f"{a}\t{b}\n" for a, b in rows), encoding="utf-8")
    return tables


def compare(data: Path, workspace: Path, folder: Path) -> None:
    from termloom.editor.encoder import Encoder

    Encoder(PEER, folder).encode(["downloaded before the clock starts"])
    listed, any_words = workloads(data, folder)
    header = ["100,000 pairs", "The encoder reads", "termloom", "Encoder", "Times as fast"]
    rows = []
    # Pair by pair, the encoder's time hardly depends on the words: one table is enough.
    for name, table, way, batch in (
        ("Words and phrases of the lexicon", listed, "each distinct word once", PAIRS),
        ("Any of Moby's, unknown ones too", any_words, "each distinct word once", PAIRS),
        ("Words and phrases of the lexicon", listed, "every pair", PEER_BATCH),
    ):
        ours = timed([*TERMLOOM, "-w", workspace, "score", table, "--json"], runs=3).seconds
        peer = [sys.executable, "-m", __spec__.name, data, "--encode", table, "--batch", batch]
        theirs = timed(peer).seconds
        distinct = len({word for pair in pairs_in(table) for word in pair})
        times = f"{ours:.2f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}"
        rows.append([f"{name} ({distinct:,} distinct)", way, *times])
    print_markdown(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--workspace", type=Path, help="one with the starter data; else the demo")
    parser.add_argument("--encode", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--batch", type=int, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.encode:
        return encode(given.encode, given.batch)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if given.workspace:
            return compare(given.data, given.workspace, folder)
        own = [*TERMLOOM, "-w", str(folder / "workspace")]
        try:
            timed([*own, "demo"])
            compare(given.data, folder / "workspace", folder)
        finally:
            timed([*own, "server", "stop"])


if __name__ == "__main__":
    main()
