"""What one finished run has learned, loaded as it is needed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graph.links import read_links
from graph.reader import read_thesaurus
from graph.sources import Source
from graph.store import Row
from loaders.records import GENERAL_SPACE, Lexicon, Link, Thesaurus, base_language
from termloom.errors import RequestError
from termloom.workspace.cache import cached_general, cached_speciality, derived_folder, memo_folder
from termloom.workspace.fingerprints import model_key
from termloom.workspace.inputs import GeneralInputs, SpecialityInputs
from termloom.workspace.workspace import NOTHING_BUILT, Workspace

if TYPE_CHECKING:
    from termloom.model.emergence import Meanings
    from termloom.model.general import General
    from termloom.model.memo import Memo
    from termloom.model.speciality import Speciality

ALL_SPACES = "all"


class Knowledge:
    """Models come from the cache; one that is missing there is learned again from the graph."""

    def __init__(self, workspace: Workspace, sources: dict[str, Source], run: Row | None) -> None:
        self.store = workspace.store
        self.sources = sources
        self.run = run
        self.specialities: Mapping[str, Speciality] = _Specialities(self)
        self._workspace = workspace
        self._cache = workspace.cache
        self._inputs: dict[str, SpecialityInputs] = {}

    @cached_property
    def general_source(self) -> Source:
        for source in self.sources.values():
            if source.kind == "general":
                self._require_learned()
                return source
        raise RequestError(_NOT_LEARNED if self.sources else NOTHING_BUILT)

    def _require_learned(self) -> None:
        """Old vectors must not meet new records."""
        if any(source.awaits_learning for source in self.sources.values()):
            raise RequestError(_NOT_LEARNED)

    @cached_property
    def general(self) -> General:
        source = self.general_source
        if kept := cached_general(source.learned):
            return kept
        inputs = GeneralInputs.read(self.store, source, self.sources)
        if inputs.key != model_key(source.learned, "general"):
            raise RequestError(f"{source.name} has changed in the graph; run `termloom build`.")
        return inputs.model()

    def speciality(self, name: str | None = None) -> Speciality:
        """The one of that name; by default the only one."""
        return self.specialities[self.speciality_name(name)]

    def speciality_name(self, name: str | None = None) -> str:
        self._require_learned()
        return speciality_named(self.sources, name)

    def space_names(self, space: str | None) -> list[str]:
        """What --space chooses: G, one speciality, or every speciality and then G."""
        self._require_learned()
        if space is None or space.lower() == ALL_SPACES:
            return [*self.specialities, GENERAL_SPACE]
        if space.upper() == GENERAL_SPACE or space == self.general_source.name:
            return [GENERAL_SPACE]
        return [self.speciality_name(space)]

    def language(self, chosen: str | None = None, space: str | None = None) -> str:
        """What --language chooses: by default, the language of the specialities, or else of G."""
        if chosen:
            return base_language(chosen)
        names = [name for name in self.space_names(space) if name != GENERAL_SPACE]
        languages = {self.sources[name].language for name in names}
        return languages.pop() if len(languages) == 1 else self.general_source.language

    def inputs(self, name: str) -> SpecialityInputs:
        """A speciality's records and decisions, as the graph has them now."""
        if name not in self._inputs:
            self._inputs[name] = SpecialityInputs.read(
                self._workspace, self.sources[name], self.sources, self.general_source.learned
            )
        return self._inputs[name]

    def thesaurus(self, name: str) -> Thesaurus:
        """As its file and Cypher state it and as decisions amend it, without the file itself."""
        if self.sources[name].kind == "general":
            return read_thesaurus(self.store, self.sources[name])
        return self.inputs(name).thesaurus

    def links(self, space: str) -> list[Link]:
        return read_links(self.store, space)

    def folder(self, name: str) -> Path:
        """A place in the cache that lasts until the speciality is learned again."""
        folder = derived_folder(self._cache, self.sources[name].learned)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def memo(self, name: str) -> Memo:
        """The stages that the last build of a speciality left, to be read only."""
        from termloom.model.memo import Memo

        folder = memo_folder(self._cache, name, self.general_source.learned)
        return Memo(folder, model_key(self.sources[name].learned, "speciality"), read_only=True)

    def meanings(self, name: str) -> Meanings:
        """What a `Lookup` needs: from the memo, or else from the graph's records."""
        from termloom.model.emergence import Meanings

        def records() -> tuple[Thesaurus, list[Lexicon]]:
            inputs = self.inputs(name)
            return inputs.thesaurus, inputs.glossaries

        return Meanings(self.general, self.specialities[name], records, self.memo(name))

    def _load(self, name: str) -> Speciality:
        kept = cached_speciality(self._cache, self.sources[name].learned)
        return kept or self.inputs(name).model(self.general, self._cache)


_NOT_LEARNED = "What was loaded has not been learned yet; run `termloom build`."


class _Specialities(Mapping[str, "Speciality"]):
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        sources = knowledge.sources.values()
        self._loaded: dict[str, Speciality | None] = {
            source.name: None
            for source in sources
            if source.kind == "speciality" and source.learned
        }

    def __getitem__(self, name: str) -> Speciality:
        self._loaded[name] = speciality = self._loaded[name] or self._knowledge._load(name)
        return speciality

    def __contains__(self, name: object) -> bool:
        return name in self._loaded

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaded)

    def __len__(self) -> int:
        return len(self._loaded)


def speciality_named(sources: Mapping[str, Source], name: str | None) -> str:
    names = [source.name for source in sources.values() if source.kind == "speciality"]
    if not names:
        raise RequestError("The graph holds no speciality yet; try `termloom build FILE`.")
    if name in names:
        return str(name)
    matches = [known for known in names if name is None or known.lower() == name.lower()]
    if len(matches) == 1:
        return matches[0]
    problem = "Choose a speciality with --space" if name is None else f'"{name}" is no speciality'
    raise RequestError(f"{problem}; the graph holds {', '.join(names)}.")
