import random

import numpy as np
import pytest

from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.core.stored_fields import load_fields, save_fields


def photos(seed):
    chance = random.Random(seed)
    return [
        PhotoRecord(
            tags=chance.sample(["ant", "Bee", "cow", "éclair", "zoo", "日本"], chance.randrange(3)),
            owner=chance.choice(["", "ann", "bo", "cy"]),
            license=chance.choice(["", "CC0", "CC BY"]),
            lat=chance.choice([None, 48.9]),
        )
        for _ in range(8)
    ]


def content(corpus):
    arrays = (corpus.uses.indptr, corpus.uses.indices, corpus.owner, corpus.license, np.isnan(corpus.lat))
    texts = corpus.tags, corpus.spellings, corpus.owners, corpus.licenses
    return texts, corpus.uses.shape, [(array.dtype, array.tolist()) for array in arrays]


@pytest.mark.parametrize("cut", range(9))
def test_a_stored_corpus_followed_by_more_photos_is_the_corpus_of_them_all(cut, tmp_path):
    every = photos(cut)
    save_fields(Corpus.from_records(every[:cut]), tmp_path / "kept")
    joined = load_fields(Corpus, tmp_path / "kept").followed_by(Corpus.from_records(every[cut:]))
    assert content(joined) == content(Corpus.from_records(every))
