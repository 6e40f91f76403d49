"""All that learning reads from the graph, and the models that it gives."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graph.decisions import Decision, standing_decisions
from graph.reader import read_lexicon, read_thesaurus
from graph.sources import Source
from graph.store import Store
from loaders.records import Lexicon, Thesaurus
from termloom.decisions import apply_decisions
from termloom.progress import stage
from termloom.workspace.cache import (
    cached,
    general_folder,
    memo_folder,
    prune_general,
    speciality_folder,
)
from termloom.workspace.fingerprints import digest, inputs_of, model_key
from termloom.workspace.workspace import Workspace

if TYPE_CHECKING:  # a look-up that only reads stored links should not wait for SciPy
    from termloom.model.general import General
    from termloom.model.memo import Memo
    from termloom.model.speciality import Speciality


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

        folder = cached(general_folder(self.key), learn)
        prune_general()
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
        cls, workspace: Workspace, source: Source, sources: Mapping[str, Source], general_key: str
    ) -> SpecialityInputs:
        store, stated = workspace.store, workspace.snapshots.thesaurus(source)
        glossaries = [
            read_lexicon(store, glossary)
            for glossary in sources.values()
            if glossary.kind == "glossary" and glossary.speciality == source.name
        ]
        decisions = standing_decisions(store, source.name)
        return cls(source, stated, glossaries, decisions, general_key)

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

    def memo(self, cache: Path) -> Memo:
        from termloom.model.memo import Memo

        return Memo(memo_folder(cache, self.source.name, self.general_key), self.key)

    def model(self, general: General, cache: Path) -> Speciality:
        from termloom.model.speciality import Speciality, learn_speciality

        def learn(folder: Path) -> None:
            language, memo = self.source.language, self.memo(cache)
            with stage(f"Learning {self.thesaurus.name}"):
                learned = learn_speciality(general, self.thesaurus, self.glossaries, language, memo)
                learned.save(folder)

        return Speciality.load(cached(speciality_folder(cache, self.key), learn))
