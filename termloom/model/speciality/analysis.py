"""The vectors of texts in a speciality's space GS."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from loaders.records import term_key
from termloom.model.columns import tabulate
from termloom.model.general import General
from termloom.model.speciality.learned import EXTENSION_SHARE, Speciality, in_gs, unfolded
from termloom.model.speciality.names import Finder, Mention, mentioned_senses
from termloom.model.text.analysis import batches, read
from termloom.model.text.parsing import Parser
from termloom.model.text.senses import Evidence
from vectors.conceptual.operators import normalise, norms
from vectors.conceptual.rows import adjacency, or_else, row_sums, scale_rows
from vectors.conceptual.spaces import fold

# Where a text uses the speciality's terms, their share of its Kern; the dictionary has the rest.
_SPECIAL_READING = 0.3
_UNFOLDED = 0.5  # the Ext that a text has from its theme alone, against 1 for naming a concept
# A text that only mentions concepts is placed less surely than a term, so its Ext is shorter.
_LEAST_SHARE = 0.08
_WORTH_DECODING = 50  # texts


class Analysed(NamedTuple):
    vectors: csr_array
    membership: np.ndarray  # from 0 to 1: how much of each text is in the speciality's own terms


def analyse_in(
    general: General,
    speciality: Speciality,
    texts: Sequence[str],
    language: str,
    context: str | None = None,
    *,
    nominal: bool = False,
) -> Analysed:
    """Each text's vector in GS, or a null row if none of its words is known.

    The speciality's terms bring their own vectors, and other words are unfolded. A word with both a
    general and a special reading is their mix, in proportions that the rest of the text and
    `context` decide. A text that is one of the terms, with no context, is that term's vector.
    """
    parser = Parser(general, language)
    names = speciality.names.decoded if len(texts) > _WORTH_DECODING else speciality.names
    finder = Finder(names, parser.language)
    pivot = None
    if context:
        vector = _analyse(speciality, parser, finder, [context], None, None, False).vectors
        pivot = fold(vector, speciality.general_size)
    done = [
        _analyse(speciality, parser, finder, batch, context, pivot, nominal)
        for batch in batches(texts)
    ]
    vectors, memberships = zip(*done, strict=True)
    return Analysed(vstack(vectors, format="csr"), np.concatenate(memberships))


def _analyse(
    speciality: Speciality,
    parser: Parser,
    finder: Finder,
    texts: Sequence[str],
    context: str | None,
    pivot: csr_array | None,
    nominal: bool,
) -> Analysed:
    parses = [parser.parse(text, nominal) for text in texts]
    domain = Evidence(speciality.domain, speciality.domain_words, speciality.domain_words)
    themes = read(parser, parses, context, domain).text_vectors()
    setting = themes if pivot is None else normalise(themes + pivot[np.zeros(len(texts), int)])

    mentions = tabulate(list[Mention], map(finder.mentions, parses))
    senses = mentioned_senses(mentions, speciality.name_senses, speciality.sense_kerns, setting)
    membership = np.minimum(row_sums(senses), 1)
    special = senses @ speciality.sense_vectors
    size = speciality.general_size
    kern = scale_rows(fold(special, size), membership * _SPECIAL_READING)
    kern = normalise(kern + scale_rows(themes, 1 - membership * _SPECIAL_READING))
    extension = scale_rows(normalise(special[:, size:]), membership)
    sure = np.minimum(norms(senses), 1) ** 4
    extension += scale_rows(unfolded(kern, speciality.axis_mapping), (1 - sure) * _UNFOLDED)
    vectors = in_gs(kern, extension, np.interp(sure, [0, 1], [_LEAST_SHARE, EXTENSION_SHARE]))
    if context:
        return Analysed(vectors, membership)

    terms = []
    for number, (text, parse) in enumerate(zip(texts, parses, strict=True)):
        term = speciality.find(term_key(text), parser.language)
        if term < 0 and (names := finder.forms_of(parse.tokens)):
            term = int(speciality.name_terms[names].sum(axis=0).argmax())
        if term >= 0:
            terms.append((number, term))
            membership[number] = 1
    rows = sorted({term for _, term in terms})
    exact = adjacency(terms, (len(texts), len(speciality.terms)))[:, rows]
    return Analysed(or_else(exact @ speciality.term_vectors_in_gs(rows), vectors), membership)
