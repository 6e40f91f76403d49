"""The general lexicon that the word-pair benchmarks and their fit run on."""

import argparse
from pathlib import Path

from loaders.lexicon import read_lexicon
from loaders.pairs.gold import GoldSet
from termloom.building.starter import read_starter
from termloom.model.general import General

PARTS_OF_SPEECH = ("adjective", "verb", "noun")


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--model", type=Path, help="a saved general lexicon, to skip learning")
    return parser


def unordered_pairs(gold: GoldSet) -> list[frozenset[str]]:
    return [frozenset(pair) for pair in zip(gold.pairs.a, gold.pairs.b, strict=True)]


def starter_general(data: Path, saved: Path | None) -> General:
    """The starter data with the French wordnet."""
    if saved:
        return General.load(saved)
    inputs = read_starter()
    inputs.lexicons.append(read_lexicon(data / "lexicons" / "wn-data-fra.tab.gz"))
    return inputs.model()
