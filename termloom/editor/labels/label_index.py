"""A thesaurus's names in every view, so that any text can be set beside them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from loaders.records import Thesaurus
from termloom.editor.cache import Content, Embedded
from termloom.editor.encoder import Encoder
from termloom.editor.labels.abbreviations import Abbreviations
from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.labels.stems import Stems
from termloom.editor.labels.views import WORD_VIEWS, Fit, Views
from termloom.editor.matrices import Vectors, cosines, lengths, scaled
from termloom.errors import RequestError
from termloom.model.general import General

_BLOCK_CELLS = 2_000_000
_SMALLEST_BLOCK, _LARGEST_BLOCK = 48, 512
_PROBES = 500
_CROWD = 5
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Tables:
    """Each dictionary has an entry for each view."""

    names: dict[str, Vectors]
    words: dict[str, Vectors]  # a row for each stem
    translations: sparse.csr_array  # their spelling
    definitions: dict[str, Vectors]
    defined: np.ndarray  # the concepts whose definitions those are
    concept_lengths: dict[str, np.ndarray]  # of the sum of each concept's names
    family_lengths: dict[str, np.ndarray]  # of the sum of its children's centres
    crowding: np.ndarray  # of each name, in meaning


@dataclass(frozen=True)
class LabelIndex:
    catalogue: Catalogue
    abbreviations: Abbreviations
    views: Views
    tables: Tables

    @classmethod
    def build(
        cls,
        thesaurus: Thesaurus,
        language: str,
        general: General,
        encoder: Encoder | None,
        earlier: "LabelIndex | None" = None,
    ) -> "LabelIndex":
        """An `earlier` index with the same language, lexicon and encoder only saves time."""
        catalogue = Catalogue.of(thesaurus, language)
        if catalogue.heading.all():
            raise RequestError(f"{thesaurus.name} has no labelled concept that is still in use.")
        views = Views(general, encoder, Stems.of(catalogue), Fit.of(catalogue, encoder))
        tables = _tables(catalogue, views, earlier._embedded() if earlier else {})
        return cls(catalogue, Abbreviations.of(catalogue), views, tables)

    def content(self) -> Content:
        """All that `restore` needs beside the lexicon and the encoder."""
        return {
            "catalogue": self.catalogue,
            "abbreviations": self.abbreviations,
            "stems": self.stems,
            "fit": self.views.fit,
            "tables": self.tables,
        }

    @classmethod
    def restore(cls, content: Content, general: General, encoder: Encoder | None) -> "LabelIndex":
        """From the `content` as a Cache gives it back."""
        return cls(
            Catalogue(**content["catalogue"]),
            Abbreviations(**content["abbreviations"]),
            Views(general, encoder, Stems(**content["stems"]), Fit(**content["fit"])),
            Tables(**content["tables"]),
        )

    @property
    def language(self) -> str:
        return self.catalogue.language

    @property
    def general(self) -> General:
        return self.views.general

    @property
    def encoder(self) -> Encoder | None:
        return self.views.encoder

    @property
    def stems(self) -> Stems:
        return self.views.stems

    @cached_property
    def word_grams(self) -> sparse.csr_array:
        """Which letter sequences each stem's word holds."""
        return self.tables.words["spelling"].sign().astype(np.float32)

    def centres(self, view: str) -> Vectors:
        """Each concept's unit vector: the normed sum of its names."""
        summed = self.catalogue.named @ self.tables.names[view]
        return scaled(summed, self.tables.concept_lengths[view])

    def blocks(self, count: int, by_name: bool = True) -> list[slice]:
        """Runs of texts few enough that their similarities to every name take little memory.

        They can be longer if texts are compared only with concepts, and not `by_name`.
        """
        rows = len(self.catalogue.names if by_name else self.catalogue)
        size = min(max(_SMALLEST_BLOCK, _BLOCK_CELLS // rows), _LARGEST_BLOCK)
        return [slice(start, start + size) for start in range(0, count, size)]

    def _embedded(self) -> dict[str, Embedded]:
        catalogue, tables = self.catalogue, self.tables
        return {
            "names": Embedded(catalogue.names, tables.names),
            "words": Embedded(self.stems.words, tables.words),
            "definitions": Embedded(list(filter(None, catalogue.definitions)), tables.definitions),
        }


def _tables(catalogue: Catalogue, views: Views, earlier: dict[str, Embedded]) -> Tables:
    names = views.embed(list(catalogue.names), views.all, earlier=earlier.get("names"))
    concept_lengths, family_lengths = {}, {}
    for view, vectors in names.items():
        summed = catalogue.named @ vectors
        concept_lengths[view] = lengths(summed)
        family_lengths[view] = lengths(catalogue.children @ scaled(summed, concept_lengths[view]))
    definitions = list(filter(None, catalogue.definitions))
    return Tables(
        names=names,
        words=views.embed(list(views.stems.words), WORD_VIEWS, earlier=earlier.get("words")),
        translations=views.embed(list(catalogue.translations), ["spelling"])["spelling"],
        definitions=views.embed(
            definitions, ["stems", views.meaning], earlier=earlier.get("definitions")
        ),
        defined=np.flatnonzero([bool(text) for text in catalogue.definitions]),
        concept_lengths=concept_lengths,
        family_lengths=family_lengths,
        crowding=_crowding(names[views.meaning]),
    )


def _crowding(names: Vectors) -> np.ndarray:
    """How near each name is to names at large. One in a crowd is near everything by chance.

    It is the mean cosine with the nearest few of an even sample, but for the very nearest, which
    may be the name itself.
    """
    count = names.shape[0]
    probes = names[:: max(1, count // _PROBES)]
    parts = []
    for start in range(0, count, _ROWS_AT_ONCE):
        nearest = np.sort(cosines(names[start : start + _ROWS_AT_ONCE], probes))[:, -_CROWD - 1 :]
        parts.append(nearest[:, : max(1, nearest.shape[1] - 1)].mean(axis=1))
    return np.concatenate(parts)
