"""What was last read from the graph, kept for as long as every commit since has been our own.

Reading G back takes seconds, and a speciality about one. Whoever changes the records that a
snapshot holds forgets it first.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from graph.commits import Watch
from graph.reader import Concepts, read_concepts, read_thesaurus
from graph.server.files import replacing
from graph.sources import Source
from graph.store import Store
from loaders.records import Concept, Correspondence, Label, Note, Thesaurus
from termloom.errors import RequestError
from termloom.workspace.fingerprints import code_digest, digest


class Snapshots:
    def __init__(self, folder: Path, store: Store) -> None:
        self._store = store
        self._folder = folder
        self._stamp = folder / "stamp"  # the database's, when all here was last known to be true
        self._general = folder / "general"
        self._specialities = folder / "specialities"

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Carry the snapshots over our own writes. The caller holds the writer's lock."""
        watch = Watch(self._store, on_stranger=self.forget)
        if not self._bears(watch.stamp):
            self.forget()
        self._stamp.unlink(missing_ok=True)

        def seal() -> None:
            watch.look()
            self._folder.mkdir(parents=True, exist_ok=True)
            self._stamp.write_text(self._marked(watch.stamp), encoding="utf-8")

        self._store.watch = watch
        try:
            yield
        except RequestError:
            seal()
            raise
        else:
            seal()
        finally:
            self._store.watch = None

    def forget(self) -> None:
        self._general.unlink(missing_ok=True)
        self.forget_specialities()

    def forget_specialities(self) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._specialities)

    def vouch_for(self, source: Source, key: str) -> bool:
        """Whether an ontology is learned under this key, and is as it was when found to give it."""
        note = self._note(source)
        return key == source.learned and note.exists() and note.read_text(encoding="utf-8") == key

    def note(self, source: Source, key: str) -> None:
        """Call this before the next write, which finds out if others wrote during the reading."""
        note = self._note(source)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(key, encoding="utf-8")

    def _note(self, source: Source) -> Path:
        return (
            self._general if source.kind == "general" else self._specialities / digest(source.name)
        )

    def thesaurus(self, source: Source) -> Thesaurus:
        """A speciality as `read_thesaurus` gives it."""
        file = self._specialities / f"{digest(source.name)}.json"
        return read_thesaurus(self._store, source, self._kept(file) or self._read(source, file))

    def _kept(self, file: Path) -> Concepts | None:
        if self._store.watch or self._bears(self._store.stamp()):
            with suppress(FileNotFoundError):
                concepts, correspondences = json.loads(file.read_bytes())
                return list(map(_concept, concepts)), [Correspondence(*c) for c in correspondences]
        return None

    def _read(self, source: Source, file: Path) -> Concepts:
        records = read_concepts(self._store, source)
        if self._store.watch:
            file.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file) as draft:
                draft.write_text(json.dumps(records, default=_fields), encoding="utf-8")
        return records

    def _bears(self, stamp: str) -> bool:
        with suppress(FileNotFoundError):
            return self._stamp.read_text(encoding="utf-8") == self._marked(stamp)
        return False

    @staticmethod
    def _marked(stamp: str) -> str:
        return f"{stamp} {code_digest('reading')}"


def _fields(concept: Concept) -> list[Any]:
    return [getattr(concept, name) for name in Concept.__slots__]


def _concept(fields: list[Any]) -> Concept:
    concept = Concept(*fields)
    concept.labels = list(map(Label._make, concept.labels))
    concept.notes = list(map(Note._make, concept.notes))
    return concept
