"""The distributional thesaurus: python -m benchmarks.corpus DATA_FOLDER [--only PART ...]

paper       the three tables of Ferret (2010), on en-general
quality     the default against the paper's recipe and word2vec (trained once, then cached)
speed       `corpus build` against gensim's CBOW, from files to the top 100 of every noun
scale       time and memory at 6, 62 and 376 million words
join        what the corpus and the conceptual vectors gain from each other
extraction  `extract` against C-value on en-economics
"""

from pathlib import Path

from benchmarks.corpus import extraction, join, paper, quality, timing
from benchmarks.corpus.data import Bench
from benchmarks.lexicon import options
from graph.server.downloads import cache_folder

PARTS = {
    "paper": paper.run,
    "quality": quality.run,
    "speed": timing.speed,
    "scale": timing.scale,
    "join": join.run,
    "extraction": extraction.run,
}


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--cache", type=Path, default=cache_folder() / "benchmarks")
    parser.add_argument(
        "--epochs",
        type=int,
        default=5,
        help="for speed: time this many of CBOW's five epochs, and scale up",
    )
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    bench = Bench(arguments.data, arguments.model, arguments.cache, arguments.epochs)
    for part in arguments.only:
        print(f"## {part}\n", flush=True)
        PARTS[part](bench)


if __name__ == "__main__":
    main()
