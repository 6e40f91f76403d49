"""How many links emerge, how many are right, and how long finding them takes.

    python -m benchmarks.links DATA_FOLDER [PART ...]

The parts are precision, hidden, opposites and speed; all run by default.
"""

from benchmarks.lexicon import options
from benchmarks.links import hidden, opposites, precision, speed
from benchmarks.links.cases import Bench
from termloom.building.starter import read_starter
from termloom.model.general import General

PARTS = {"precision": precision, "hidden": hidden, "opposites": opposites, "speed": speed}


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--corpus", help="a workspace whose corpus adds its evidence to `hidden`")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    general = General.load(arguments.model) if arguments.model else read_starter().model()
    bench = Bench(arguments.data, general, arguments.corpus)
    for part in arguments.parts or PARTS:
        PARTS[part].run(bench)


if __name__ == "__main__":
    main()
