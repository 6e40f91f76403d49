"""All that learning reads from the graph, and the cache of what it makes of it."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graph.decisions import Decision, standing_decisions
from graph.reader import read_lexicon, read_thesaurus
from graph.server.downloads import cache_folder, exclusive
from graph.sources import Source
from graph.store import Store
from loaders.records import Lexicon, Thesaurus
from termloom.decisions import apply_decisions
from termloom.progress import stage
from termloom.workspace.fingerprints import code_digest, digest

if TYPE_CHECKING:  # a look-up that only reads stored links should not wait for SciPy
    from termloom.model.general import General
    from termloom.model.speciality import Speciality

_GENERAL_MODELS_KEPT = 6


@dataclass
class GeneralInputs:
    thesaurus: Thesaurus
    lexicons: list[Lexicon]

    @classmethod
    def read(cls, store: Store, general: Source, sources: Mapping[str, Source]) -> GeneralInputs:
        with stage("Reading the general lexicon from the graph"):
            lexicons = (s for s in sources.values() if s.kind in ("kernel", "dictionary"))
            return cls(read_thesaurus(store, general), [read_lexicon(store, s) for s in lexicons])

    @cached_property
    def key(self) -> str:
        lexicons = sorted(self.lexicons, key=lambda lexicon: lexicon.name)
        return model_key(digest(self.thesaurus, lexicons), "general")

    def model(self) -> General:
        from termloom.model.general import General, learn_general

        def learn(folder: Path) -> None:
            with stage("Learning the general lexicon"):
                learn_general(self.thesaurus, self.lexicons).save(folder)

        folder = cached(_general_folder(self.key), learn)
        by_use = sorted(folder.parent.glob("[!.]*"), key=os.path.getmtime)
        for unused in by_use[:-_GENERAL_MODELS_KEPT]:
            shutil.rmtree(unused, ignore_errors=True)
        return General.load(folder)


@dataclass
class SpecialityInputs:
    source: Source
    stated: Thesaurus
    glossaries: list[Lexicon]
    decisions: list[Decision]
    general_key: str

    @classmethod
    def read(
        cls, store: Store, source: Source, sources: Mapping[str, Source], general_key: str
    ) -> SpecialityInputs:
        glossaries = [
            read_lexicon(store, glossary)
            for glossary in sources.values()
            if glossary.kind == "glossary" and glossary.speciality == source.name
        ]
        decisions = standing_decisions(store, source.name)
        return cls(source, read_thesaurus(store, source), glossaries, decisions, general_key)

    @cached_property
    def thesaurus(self) -> Thesaurus:
        """As the editor's decisions amend it."""
        return apply_decisions(self.stated, self.decisions)

    @cached_property
    def key(self) -> str:
        general = inputs_of(self.general_key)
        # What was overruled counts too, as the graph shows it.
        stated = self.stated if self.decisions else None
        inputs = digest(general, self.thesaurus, stated, self.glossaries, self.source.language)
        return model_key(inputs, "speciality")

    def model(self, general: General, cache: Path) -> Speciality:
        from termloom.model.speciality import Speciality, learn_speciality

        def learn(folder: Path) -> None:
            thesaurus = self.thesaurus
            lists = thesaurus.correspondences, thesaurus.oppositions
            with stage(f"Learning {thesaurus.name}"):
                learned = learn_speciality(
                    general, thesaurus, self.glossaries, *lists, self.source.language
                )
                learned.save(folder)

        return Speciality.load(cached(_speciality_folder(cache, self.key), learn))


def inputs_of(key: str) -> str:
    """A model's key is a digest of its inputs, then one of the code that learned it."""
    return key.partition("-")[0]


def model_key(key: str, stage: str) -> str:
    """A digest of inputs, or the key of an earlier version of termloom, as this version's key."""
    return f"{inputs_of(key)}-{code_digest(stage)}"


def load_general(key: str) -> General | None:
    """The model that this version of termloom has learned from the inputs of `key`, if cached."""
    from termloom.model.general import General

    folder = _general_folder(model_key(key, "general"))
    return General.load(folder) if folder.exists() else None


def load_speciality(cache: Path, key: str) -> Speciality | None:
    from termloom.model.speciality import Speciality

    folder = _speciality_folder(cache, model_key(key, "speciality"))
    return Speciality.load(folder) if folder.exists() else None


def _general_folder(key: str) -> Path:
    """Workspaces share these, as most have the same G."""
    return cache_folder() / "general" / key


def _speciality_folder(cache: Path, key: str) -> Path:
    return cache / "specialities" / key


def cached(folder: Path, fill: Callable[[Path], None]) -> Path:
    """The folder, filled first if it does not exist. It appears whole or not at all."""
    if not folder.exists():
        with exclusive(folder):
            if not folder.exists():
                draft = Path(tempfile.mkdtemp(dir=folder.parent, prefix=f".{folder.name}."))
                try:
                    fill(draft)
                    draft.rename(folder)
                finally:
                    for leftover in folder.parent.glob(f".{folder.name}.*/"):
                        shutil.rmtree(leftover, ignore_errors=True)
    folder.touch()
    return folder
