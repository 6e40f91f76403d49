"""What the benchmarks of `match`, `place`, `index` and `search` and their fit share."""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.lexicon import options, starter_general
from graph.server.downloads import cache_folder
from loaders.records import Thesaurus
from loaders.thesaurus import read_thesaurus
from termloom.editor.encoder import EncoderChoice
from termloom.editor.labels.label_index import LabelIndex
from termloom.model.general import General


def editor_options(description: str | None, parts: Iterable[str]) -> argparse.ArgumentParser:
    parser = options(description)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    parser.add_argument(
        "--cache",
        type=Path,
        default=cache_folder() / "benchmarks",
        help="where encoded labels and the peers' files are kept",
    )
    return parser


@dataclass
class Bench:
    data: Path
    general: General
    cache: Path
    _thesauri: dict[str, Thesaurus] = field(default_factory=dict)

    @classmethod
    def of(cls, arguments: argparse.Namespace) -> "Bench":
        general = starter_general(arguments.data, arguments.model)
        return cls(arguments.data.resolve(), general, arguments.cache.resolve())

    def thesaurus(self, file: str) -> Thesaurus:
        if file not in self._thesauri:
            self._thesauri[file] = read_thesaurus(self.data / "thesauri" / file)
        return self._thesauri[file]

    def indexes(self, thesaurus: Thesaurus, language: str) -> tuple[LabelIndex, ...]:
        """With the language's default encoder, and without."""
        encoder = EncoderChoice().open(language, self.cache)
        return tuple(
            LabelIndex.build(thesaurus, language, self.general, e) for e in (encoder, None)
        )
