import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.classify.catalogue import subject_term
from pipeline.core.text import words


@pytest.mark.parametrize(
    ("typed", "label", "spoken", "broader"),
    [
        ("boat, sailing", "sailing boat", "sailing boat", "boat"),
        ("Bridges, Stone", "Bridges, Stone", "Stone bridges", "bridges"),
        ("dog - non-specific", "dog", "dog", ""),
        ("Leeds (general)", "Leeds", "Leeds", ""),
        ("cup / mug", "cup / mug", "cup", ""),
        ("crane (bird)", "crane (bird)", "crane bird", "bird"),
        ("Bridges--Ohio--Cleveland", "Bridges--Ohio--Cleveland", "Bridges of Ohio", "bridges"),
        ("Richmond, Richmond Bridge", "Richmond Bridge", "Richmond Bridge", "richmond"),
        ("Dinant, Citadel", "Dinant, Citadel", "Citadel of Dinant", "dinant"),
        ("Portland, Oregon", "Portland, Oregon", "Portland Oregon", "oregon"),
        ("France, Normandy", "Normandy", "Normandy", "france"),
        ("Yorkshire, North", "North Yorkshire", "North Yorkshire", ""),
        ("Lincoln, Abraham, 1809-1865", "Abraham Lincoln", "Abraham Lincoln", ""),
        ("Melville, Herman, 'Moby Dick'", "Melville, Herman, 'Moby Dick'", "melvillehermanmobydick", ""),
    ],
)
def test_a_term_is_read_in_the_order_of_speech(typed, label, spoken, broader):
    assert subject_term(typed) == (label, spoken, broader)


@pytest.mark.parametrize("typed", ["black-and-white", "f/2.8", "geo:lat=51.5", "new york", "1,000", ", ", "( - )"])
def test_an_ordinary_tag_is_left_alone(typed):
    assert subject_term(typed) is None


@given(st.lists(st.sampled_from(["boat", "Paris", "Ann", ", ", " - ", "--", " (", ")", " / ", "'", ": ", "1900-"])))
def test_any_punctuation_leaves_words_to_read(parts):
    term = subject_term("".join(parts))
    assert term is None or (words(term.spoken) and term.label)
