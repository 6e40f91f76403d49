"""Refuse, before anything is written, a load that would land on the wrong source."""

from collections.abc import Set
from difflib import get_close_matches

from graph.reader import concept_labels, sense_ids
from graph.sources import read_sources
from graph.store import Store
from loaders.records import GENERAL_SPACE, Lexicon, Thesaurus, term_key
from termloom.errors import RequestError
from termloom.workspace.knowledge import ALL_SPACES, speciality_named

_LONGEST_NAME = 200
_LEAST_OVERLAP = 0.2


def check_name(store: Store, name: str, kind: str) -> None:
    if name.lower() in (GENERAL_SPACE.lower(), ALL_SPACES) or "#" in name or not name.strip():
        raise RequestError(f'"{name}" cannot be a name; choose another with --name.')
    if len(name) > _LONGEST_NAME:
        raise RequestError(f"A name has at most {_LONGEST_NAME} characters.")
    for stored in read_sources(store).values():
        if stored.name.lower() == name.lower() and (stored.name, stored.kind) != (name, kind):
            raise RequestError(
                f'The graph already holds "{stored.name}" ({stored.kind}); '
                "choose another name with --name."
            )


def check_speciality(store: Store, thesaurus: Thesaurus, named: bool) -> None:
    """Two unrelated files can get one default name, and the second must not wipe the first.

    `named` says that the user chose the name, so that it may replace whatever bears it.
    """
    name = thesaurus.name
    check_name(store, name, "speciality")
    if named:
        return
    stored = concept_labels(store, name)
    # A table's URIs are made from its ids, which any two tables may share.
    published = {c.uri for c in thesaurus.concepts if not c.uri.startswith("urn:termloom:")}
    if published and not _are_strangers(stored.keys(), published):
        return
    labels = {term_key(label.text) for concept in thesaurus.concepts for label in concept.labels}
    if _are_strangers(set(map(term_key, stored.values())), labels):
        raise RequestError(
            f'The graph already holds a different thesaurus called "{name}"; give this one '
            f"another name with --name, or replace that one with --name {name}."
        )


def check_glossary(store: Store, glossary: Lexicon, speciality: str, named: bool) -> None:
    name = f"{speciality}/{glossary.name}"
    check_name(store, speciality, "speciality")
    check_name(store, name, "glossary")
    if not named and _are_strangers(set(sense_ids(store, name)), {s.id for s in glossary.senses}):
        raise RequestError(
            f'The graph already holds a different list called "{name}"; rename the file to add '
            f"this one, or replace that one after `termloom remove {name}`."
        )


def _are_strangers(old: Set[str], new: Set[str]) -> bool:
    return len(old & new) < _LEAST_OVERLAP * min(len(old), len(new))


def glossary_owner(store: Store, glossary: Lexicon, chosen: str | None) -> str:
    """The speciality that was named, or else the only one, or else a new one."""
    sources = read_sources(store)
    known = {name.lower(): name for name, source in sources.items() if source.kind == "speciality"}
    if not chosen:
        return speciality_named(sources, None) if known else glossary.name
    if chosen.lower() not in known and (near := get_close_matches(chosen.lower(), known, 1, 0.8)):
        raise RequestError(
            f'"{chosen}" is no speciality. Did you mean {known[near[0]]}? '
            "A new one needs a name that is less like it."
        )
    return known.get(chosen.lower(), chosen)
