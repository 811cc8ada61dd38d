"""Filing photos under their tags."""

import numpy as np

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings, Ground
from pipeline.core.terms import tag_of, tag_term


def file_by_tags(corpus: Corpus, others: Filings) -> Filings:
    """`others`, and each photo under each of its tags, unless `others` has it under another sense of that tag."""
    rows = np.repeat(np.arange(len(corpus)), np.diff(corpus.uses.indptr))
    columns = np.array([corpus.tag_index.get(tag_of(term) or "", -1) for term in others.terms], np.int64)[others.term]
    elsewhere = (others.row.astype(np.int64) * len(corpus.tags) + columns)[columns >= 0]
    plain = np.ones(len(rows), np.bool_)
    plain[np.searchsorted(rows * len(corpus.tags) + corpus.uses.indices, elsewhere)] = False
    terms = list(map(tag_term, corpus.tags))
    return Filings.join([Filings.of(terms, rows[plain], corpus.uses.indices[plain], 1, Ground.TAG), others])
