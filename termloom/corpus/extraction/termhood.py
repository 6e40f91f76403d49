"""How much a candidate behaves like a term of the documents' field."""

import json
from pathlib import Path

import numpy as np
from scipy.special import expit

from termloom.corpus.extraction.candidates import CUES, Forms
from termloom.corpus.text.reading import Text
from termloom.model.general import General
from termloom.model.text.grammar import grammar
from vectors.conceptual.rows import row_sizes
from vectors.distributional.word_runs import Tally

MODELS = Path(__file__).with_name("termhood.json")


def termhood(features: dict[str, np.ndarray], is_phrase: np.ndarray) -> np.ndarray:
    """A logistic model's chance that a thesaurus of the field has the candidate.

    Single words and phrases have a model each.
    """
    models = json.loads(MODELS.read_bytes())
    values = features | {"bias": np.ones(1)}
    word, phrase = (
        sum(weight * values[name] for name, weight in models[kind].items())
        for kind in ("word", "phrase")
    )
    return expit(np.where(is_phrase, phrase, word))


def describe_candidates(
    text: Text, forms: Forms, tally: Tally, general: General
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The candidates' features, none of which names a word or a field; and which are phrases."""
    uses, passages, *cues = tally.counts.T
    present = tally.forms >= 0
    content = present & ~forms.shapes.link[tally.forms]
    sizes = (forms.shapes.lengths[tally.forms] * content).sum(axis=1)
    first, last = tally.forms[:, 0], tally.forms[np.arange(len(uses)), present.sum(axis=1) - 1]
    modifier, head = (first, last) if grammar(forms.language.code).head_last else (last, first)

    features = {
        # By rank, so that one model fits texts of any length.
        "rank": np.log(np.searchsorted(np.sort(-uses), -uses, "right")),
        "rarity": 1 / np.sqrt(uses),
        "burstiness": np.log(uses / passages),
        "long": sizes > 2,
        "very long": sizes > 3,
        "linked": (present & ~content).any(axis=1),
    }
    for name, count in zip(CUES, cues, strict=True):
        share = (count + count.sum() / uses.sum()) / (uses + 1)
        features |= {name: share, f"{name}, root": np.sqrt(share)}
    words = _word_features(text, forms, general)
    for name, values in words.items():
        features |= {f"head {name}": values[head], f"modifier {name}": values[modifier]}
    for name in ("keyness", "affinity"):
        features[f"most {name}"] = np.where(content, words[name][tally.forms], -np.inf).max(axis=1)
    for role, form in (("head", head), ("modifier", modifier)):
        features[f"{role} cohesion"] = np.log(uses) - words["frequency"][form]
        del features[f"{role} frequency"]

    features["in dictionary"] = _in_dictionary(forms, tally, general)
    return features, sizes > 1


def _in_dictionary(forms: Forms, tally: Tally, general: General) -> np.ndarray:
    """As written, or without its inflections."""
    index = general.index(forms.language.code)
    return np.array(
        [
            " ".join([forms.lowered[form] for form in row if form >= 0]) in index
            or " ".join([forms.bases[form] for form in row if form >= 0]) in index
            for row in tally.forms.tolist()
        ]
    )


def _word_features(text: Text, forms: Forms, general: General) -> dict[str, np.ndarray]:
    index = general.index(forms.language.code)
    pairs = zip(forms.bases, forms.lemmas, strict=True)
    rows = np.array([index.get(base, index.get(lemma, -1)) for base, lemma in pairs])
    known = rows >= 0
    groups = np.unique(forms.bases, return_inverse=True)[1]
    frequency = np.bincount(groups, text.counts)[groups].clip(1)

    # General language is known through the dictionary: its tagged texts and its definitions.
    tagged = np.log1p(general.term_frequency[rows] * known)
    idf = np.where(known, general.term_idf[rows], general.term_idf.max())
    content = forms.shapes.inner
    keyness = _standard(np.log(frequency) + (idf - tagged) / 2, text.counts * content)

    # The field is where the key words' conceptual vectors point, and the other words' do not.
    vectors, weights = general.term_vectors[rows], np.sqrt(text.counts) * content * known
    theme = (weights * _standard(keyness, weights)) @ vectors
    affinity = _standard(vectors @ theme, weights) * known
    return {
        "frequency": np.log(frequency),
        "keyness": keyness,
        "affinity": np.tanh(affinity / 2),
        "commonness": tagged,
        "senses": np.log1p(row_sizes(general.term_senses)[rows] * known),
        "unknown": ~known,
        "adjective": forms.pos == "a",
        "verb": forms.pos == "v",
        "participle": np.array(
            [word.endswith(forms.language.participles) for word in forms.lowered]
        ),
        "length": np.log(list(map(len, forms.bases))),
    }


def _standard(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    weights = weights + 1e-9
    centred = values - np.average(values, weights=weights)
    return centred / (np.sqrt(np.average(centred**2, weights=weights)) + 1e-9)
