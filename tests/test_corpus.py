import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.core.terms import normalise


def tags_by_photo(corpus):
    return [{corpus.tags[column] for column in np.flatnonzero(row)} for row in corpus.uses.toarray()]


def corpus_of(tag_lists):
    return Corpus.from_records(PhotoRecord(id=str(n), tags=tags) for n, tags in enumerate(tag_lists))


@given(st.text())
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


@given(st.lists(st.lists(st.text("aAñß \n", max_size=3), max_size=4), max_size=6))
def test_each_photo_keeps_its_tags_in_the_whole_and_in_a_subset(tag_lists):
    expected = [{normalise(tag) for tag in tags} - {""} for tags in tag_lists]
    corpus = corpus_of(tag_lists)
    assert tags_by_photo(corpus) == expected
    half = corpus.subset(np.arange(0, len(corpus), 2))
    assert tags_by_photo(half) == expected[::2]
    assert half.tags == sorted(set().union(*expected[::2]))


def test_a_tag_is_spelled_as_most_often_typed():
    corpus = corpus_of([["Paris"], ["paris"], ["Paris", "año", "ano"]])
    assert corpus.spellings == ["ano", "año", "Paris"]


def test_partial_dates_keep_their_precision():
    dates = ["", "2015", "2015-07", "2015-07-04", "2015-07-04 00:01:02"]
    corpus = Corpus.from_records(PhotoRecord(id=taken, tags=[], taken=taken) for taken in dates)
    assert corpus.taken.tolist() == [0, 20150000, 20150700, 20150704, 20150704]
    assert corpus.second.tolist() == [-1, -1, -1, -1, 62]
