"""One workspace in which commands are run and timed."""

import re
import shutil
import sys
from pathlib import Path

from benchmarks.measuring import TERMLOOM, Timing, timed
from benchmarks.speed.thesauri import thesaurus_files
from graph.server import PrivateServer

_WORTH_REPEATING = 2.5  # seconds


class Bench:
    def __init__(self, name: str, data: Path, scratch: Path) -> None:
        self.name, self.data, self.scratch = name, data, scratch
        self.thesaurus, original = thesaurus_files(name, data, scratch)
        self.glossary = Path(shutil.copy(original, scratch))
        self.build = ["build", self.thesaurus, "--glossary", self.glossary]
        self.server = PrivateServer(scratch / "workspace/server")
        self.figures: dict[str, object] = {}

    def run(self, *arguments: object) -> Timing:
        return timed([*TERMLOOM, "--workspace", self.scratch / "workspace", *arguments])

    def once(self, title: str, *arguments: object) -> Timing:
        """For a command that changes something, or fills a cache."""
        timing = self.run(*arguments)
        self.note(title, timing)
        return timing

    def best(self, *arguments: object) -> Timing:
        first = self.run(*arguments)
        if first.seconds > _WORTH_REPEATING:
            return first
        return min(first, self.run(*arguments))

    def time(self, title: str, *arguments: object) -> None:
        self.note(title, self.best(*arguments))

    def note(self, title: str, figure: object) -> None:
        self.figures[title] = figure
        print(f"{self.name}: {title}: {figure}", file=sys.stderr, flush=True)

    def note_stages(self, timing: Timing) -> None:
        """What the command said of its own steps, with the sources' names taken out."""
        seconds: dict[str, float] = {}
        for stage, figure in re.findall(r"(?m)^(.+): ([\d.]+) s$", timing.log):
            stage = re.sub(r"^Reading \S+$", "Reading the files", stage)
            stage = re.sub(r"\S+/\S+$", "the glossary", stage)
            stage = re.sub(rf"\b(agrovoc\S*|economics|{self.name})\b", "S", stage)
            seconds[stage] = seconds.get(stage, 0) + float(figure)
        for stage, figure in seconds.items():
            self.note(f"- {stage}", f"{figure:.1f}")

    def file(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text, encoding="utf-8")
        return path
