"""Evidence that a new concept belongs under a parent.

A parent is likely if it is like the concept, if its children are, or if the definition names it.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.ranking.alignment import Alignment
from termloom.editor.ranking.comparison import Comparison, blend
from termloom.editor.ranking.ranker import Evidence, Features
from termloom.editor.ranking.shortlist import (
    Linked,
    Shortlist,
    behind_best,
    nearest_names,
    term_features,
)
from vectors.conceptual.rows import row_sizes

_CANDIDATES = 48
# How sharply the nearest concepts outvote the rest.
_TEMPERATURES = {"sharp": 0.03, "soft": 0.08}
_FAMILY_TEMPERATURE = 0.05
_DEFINITION_SHARE = 0.35
_GENUS_WORDS = 12

Scores = dict[str, np.ndarray]  # each has a row for every concept and a column for a text


def place_evidence(
    index: LabelIndex,
    keys: Sequence[str],
    definitions: Sequence[str],
    hidden: sparse.csr_array | None = None,
) -> Evidence:
    catalogue = index.catalogue
    comparison = Comparison(index, keys, hidden=hidden)
    alignment = Alignment(index, keys)
    defined = _definition_scores(comparison, definitions, hidden)
    nearness = blend(comparison.best)
    nearness += _DEFINITION_SHARE * (defined["by definition"] + defined["definitions alike"] / 2)
    nearness[~comparison.visible] = -1

    votes = {name: _votes(nearness, temperature) for name, temperature in _TEMPERATURES.items()}
    families = comparison.families(index.views.meaning)
    support = catalogue.children @ (votes["sharp"] + votes["soft"]) + votes["sharp"]
    support += votes["soft"] + _votes(families, _FAMILY_TEMPERATURE) + 0.1 * defined["genus"]
    support += 0.02 * comparison.best["stems"] ** 2
    shortlist = Shortlist(np.where(comparison.visible, support, -np.inf), _CANDIDATES)

    names = shortlist.follow(catalogue.named)
    features = {
        "usual parents": np.array([[catalogue.parents.nnz / len(catalogue)]]),
        "heading": catalogue.heading[shortlist.concepts],
        "defined": np.array([[bool(text)] for text in definitions]),
        "support": _logarithm(shortlist.pick(support)),
        "lead": behind_best(_logarithm(shortlist.pick(support))),
        "nearness": shortlist.pick(nearness),
        "behind nearest": shortlist.pick(nearness) - nearness.max(axis=0)[:, None],
    }
    features |= {name: shortlist.pick(values) for name, values in defined.items()}
    features |= term_features(comparison, shortlist, names) | alignment.features(names)
    features |= _child_features(comparison, alignment, shortlist, defined)
    features |= _vote_features(catalogue, shortlist, votes)

    # A parent is spoken for by its own name or by its nearest child's, whichever is nearer.
    kin = shortlist.follow(catalogue.families)
    nearest = kin.targets[kin.argmax(kin.pick(nearness))]
    speakers = nearest_names(comparison, Linked(catalogue.named, nearest))
    return Evidence(shortlist.concepts, shortlist.valid, features, speakers)


def _votes(nearness: np.ndarray, temperature: float) -> np.ndarray:
    """One vote for each text, shared among the concepts by a softmax."""
    weights = np.exp((nearness - nearness.max(axis=0)) / temperature)
    return weights / weights.sum(axis=0)


def _logarithm(votes: np.ndarray) -> np.ndarray:
    return np.log(votes + 1e-4)


def _child_features(
    comparison: Comparison, alignment: Alignment, shortlist: Shortlist, defined: Scores
) -> Features:
    """How like the text each candidate's children are, one by one and together."""
    catalogue = comparison.index.catalogue
    children = shortlist.follow(catalogue.children)
    # A hidden concept must not count among its own parent's children.
    present = children.pick(comparison.visible)
    count = children.sum(present)
    heads = alignment.same_head(children) * present
    is_leaf = row_sizes(catalogue.children) == 0
    features = {
        "count of children": np.log1p(count),
        "childless": count == 0,
        "leaves among children": children.mean(is_leaf[children.targets]),
        "best child's head": children.max(heads),
        "children's heads": children.sum(heads**3) / np.maximum(count, 1),
        "text in children": alignment.surroundings(children, present),
        "child by definition": children.max(children.pick(defined["by definition"])),
        "child's definition alike": children.max(children.pick(defined["definitions alike"])),
    }
    for view, best in comparison.best.items():
        family = shortlist.pick(comparison.families(view))
        features |= {
            f"best child by {view}": children.max(children.pick(best)),
            f"family by {view}": family,
            f"family's lead by {view}": behind_best(family),
        }
    return features


def _vote_features(catalogue: Catalogue, shortlist: Shortlist, votes: Scores) -> Features:
    features = {}
    for name, own in votes.items():
        from_children = catalogue.children @ own
        received = {
            "itself": own,
            "children": from_children,
            "grandchildren": catalogue.children @ from_children,
            "parents": catalogue.parents @ own,
            "related": catalogue.related @ own,
            "children's related": catalogue.children @ (catalogue.related @ own),
            "siblings": catalogue.parents @ from_children,
        }
        for source, values in received.items():
            features[f"{name} votes of {source}"] = _logarithm(shortlist.pick(values))
        features[f"{name} share of children"] = shortlist.pick(from_children)
        features[f"{name} share of itself"] = shortlist.pick(own)
    return features


def _definition_scores(
    terms: Comparison, definitions: Sequence[str], hidden: sparse.csr_array | None
) -> Scores:
    """For every concept, what each definition says of it. All is 0 where there is none."""
    index, meaning = terms.index, terms.index.views.meaning
    kinds = ("by definition", "definitions alike", "genus", "mentioned")
    scores = {kind: np.zeros(terms.visible.shape, np.float32) for kind in kinds}
    given = [column for column, text in enumerate(definitions) if text]
    if not given:
        return scores
    texts = [definitions[column] for column in given]
    views = ("stems", "theme", "encoder", "adapted")
    comparison = Comparison(index, texts, views, None if hidden is None else hidden[given])
    alike = (comparison.definitions("stems") + comparison.definitions(meaning)) / 2
    scores["by definition"][:, given] = blend(comparison.best)
    scores["definitions alike"][:, given] = alike
    for column in given:
        for concept, span in _mentions(index, definitions[column]).items():
            scores["mentioned"][concept, column] = len(span) ** 0.5
            scores["genus"][concept, column] = max(0, 1 - span.start / _GENUS_WORDS) ** 2
    return {kind: values * terms.visible for kind, values in scores.items()}


def _mentions(index: LabelIndex, definition: str) -> dict[int, range]:
    """The concepts that a definition names, each with the words of its first mention."""
    found: dict[int, range] = {}
    for span, name in index.stems.names_in(definition):
        found.setdefault(index.catalogue.owners[name], span)
    return found
