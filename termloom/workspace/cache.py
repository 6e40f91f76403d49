"""Learned models on disk, in folders named by what they were learned from and by which code."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from graph.server.downloads import cache_folder
from graph.server.files import exclusive
from termloom.workspace.fingerprints import code_digest, digest, inputs_of, model_key

if TYPE_CHECKING:  # a look-up that only reads stored links should not wait for SciPy
    from termloom.model.general import General
    from termloom.model.speciality import Speciality

_GENERAL_MODELS_KEPT = 6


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


def discard(folder: Path) -> None:
    """Delete a cached folder so that no part of it can be taken for the whole."""
    with suppress(OSError):  # Windows keeps a folder while any process has a file of it mapped
        shutil.rmtree(folder.rename(folder.with_name(f"{folder.name}.{os.getpid()}.old")))


def general_folder(key: str) -> Path:
    """Workspaces share these, as most have the same G."""
    return cache_folder() / "general" / model_key(key, "general")


def speciality_folder(cache: Path, key: str) -> Path:
    return cache / "specialities" / model_key(key, "speciality")


def derived_folder(cache: Path, key: str) -> Path:
    """For what a command computes from a speciality's model, and keeps as long as that."""
    return cache / "derived" / model_key(key, "speciality")


def memo_folder(cache: Path, name: str, general_key: str) -> Path:
    """For the stages of learning a speciality and finding its links. It outlasts their inputs."""
    code = code_digest("speciality"), code_digest("links")
    return cache / "memos" / digest(name, inputs_of(general_key), code)


def cached_general(key: str) -> General | None:
    """The model that this version of termloom has learned from the inputs of `key`, if cached."""
    from termloom.model.general import General

    folder = general_folder(key)
    if not folder.exists():
        return None
    with suppress(OSError):
        os.utime(folder)  # the least used are pruned
    return General.load(folder)


def cached_speciality(cache: Path, key: str) -> Speciality | None:
    from termloom.model.speciality import Speciality

    folder = speciality_folder(cache, key)
    return Speciality.load(folder) if folder.exists() else None


def prune_general() -> None:
    by_use = sorted((cache_folder() / "general").glob("[!.]*"), key=os.path.getmtime)
    for unused in by_use[:-_GENERAL_MODELS_KEPT]:
        discard(unused)


def prune_specialities(cache: Path, keys: Container[str]) -> None:
    for kind in ("specialities", "derived", "memos"):
        for folder in (cache / kind).glob("[!.]*"):
            if folder.name not in keys:
                discard(folder)
