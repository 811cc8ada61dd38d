"""Filing photos under their tags."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.filings import SHOWN, Filings, Ground
from pipeline.core.terms import sense_term, tag_of, tag_term
from pipeline.core.vocabulary import Concept
from pipeline.ontology.draft import VocabularyBuilder


def file_by_tags(corpus: Corpus, others: Filings) -> Filings:
    """`others`, and each photo under each of its tags, unless `others` has it under another sense of that tag."""
    rows = np.repeat(np.arange(len(corpus)), np.diff(corpus.uses.indptr))
    columns = np.array([corpus.tag_index.get(tag_of(term) or "", -1) for term in others.terms], np.int64)[others.term]
    elsewhere = (others.row.astype(np.int64) * len(corpus.tags) + columns)[columns >= 0]
    plain = np.ones(len(rows), np.bool_)
    plain[np.searchsorted(rows * len(corpus.tags) + corpus.uses.indices, elsewhere)] = False
    terms = list(map(tag_term, corpus.tags))
    return Filings.join([Filings.of(terms, rows[plain], corpus.uses.indices[plain], 1, Ground.TAG), others])


def trust(corpus: Corpus, filings: Filings, vouched: Mapping[str, Collection[int]]) -> Filings:
    """Whoever adds or confirms a tag expects the photo in its branch, whatever its other tags or its picture say."""
    if not vouched:
        return filings
    low = np.flatnonzero(filings.score < SHOWN)
    pairs = zip(filings.term[low].tolist(), corpus.ids[filings.row[low]].tolist(), strict=True)
    score = filings.score.copy()
    score[low[[photo in vouched.get(tag_of(filings.terms[term]) or "", ()) for term, photo in pairs]]] = SHOWN
    return replace(filings, score=score)


def set_aside(filings: Filings, chosen: NDArray[np.bool_], added: VocabularyBuilder) -> Filings:
    """Takes the chosen filings out of their branches. A tag's go to a sense in no facet, and it still finds them."""
    terms, aside = list(filings.terms), np.full(len(filings.terms), -1, np.int32)
    for number in np.unique(filings.term[chosen]).tolist():
        if tag := tag_of(filings.terms[number]):
            aside[number] = len(terms)
            terms.append(other := sense_term(tag, Category.OTHER))
            if other not in added.concept_of:
                added.add(Concept(other, tag, (other,), Category.OTHER))
    term = np.where(chosen, aside[filings.term], filings.term)
    kept = term >= 0
    return replace(
        filings,
        terms=terms,
        row=filings.row[kept],
        term=term[kept],
        score=filings.score[kept],
        ground=filings.ground[kept],
    )
