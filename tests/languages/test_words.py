"""What is known of other languages with nothing downloaded."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.compounds import compound_parts
from pipeline.languages.detection import language_among, library_languages
from pipeline.languages.grammar import language, languages
from pipeline.languages.segmenting import Segmenter
from pipeline.languages.word_lists import word_list


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        ("cour escalier porte façade rue chat", "fr"),
        ("微笑 女孩 歌手 夕陽 貓 風景 taiwan", "zh"),
        ("桜 紅葉 夜景 ねこ 神社", "ja"),
        ("most zamek kościół las rzeka zima", "pl"),
        ("praia mar igreja céu flor", "pt"),
        ("chat pain most dog beach sunset", "en"),
        ("roma milano venezia firenze napoli sunset", "en"),
        ("2015 ☀", "en"),
    ],
)
def test_a_library_s_language_is_told_from_its_words_and_not_from_its_places(tags, code):
    shares = library_languages(tags.split(), np.ones(len(tags.split())))
    assert next(iter(shares)) == code
    assert sum(shares.values()) == pytest.approx(1, abs=0.01)


def test_a_search_is_in_the_language_of_its_joining_words():
    assert language_among(["barco", "no", "rio"], ["en", "pt"]) == "pt"
    assert language_among(["boats", "of", "amsterdam"], ["nl", "en"]) == "en"


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [("fr", "eglise", "église"), ("de", "schon", "schon"), ("de", "strasenbahn", "strassenbahn"), ("de", "qzx", "")],
)
def test_accents_are_restored_unless_the_plain_word_is_one_too(code, typed, meant):
    assert word_list(code).spelling(typed) == meant


@pytest.mark.parametrize(
    ("code", "word", "head"),
    [
        ("de", "marienbrücke", "brücke"),
        ("nl", "westerkerk", "kerk"),
        ("zh", "龍山寺", "寺"),
        ("fr", "portefeuille", None),
    ],
)
def test_the_head_of_a_compound(code, word, head):
    assert (compound_parts(word, language(code)) or [None])[-1] == head


def test_months_are_known_in_the_case_that_dates_take():
    assert [language("pl").month(word) for word in ("lipiec", "lipca", "lipa")] == ["july", "july", ""]


def test_every_language_s_table_is_usable():
    for spoken in languages().values():
        assert "{}" in spoken.photo
        assert spoken.stem("fotos")
        assert all(spoken.singulars("fotos"))
        assert set(spoken.grammar) <= {"and", "or", "not", "without", "since", "until", "before", "after", "between"}
        assert all(english in wordnet() for english in spoken.homographs.values())


WORDS = {"a": 3.0, "ab": 4.5, "abba": 5.0, "abbab": 9.0, "b": 6.0, "baab": 2.0, "baabaa": 4.0}


@settings(derandomize=True)
@given(st.text("abc", min_size=1, max_size=9))
def test_the_segmenter_finds_the_cheapest_of_all_cuts(text):
    segmenter = Segmenter.of(dict(list(WORDS.items())[3:])).with_costs(dict(list(WORDS.items())[:3]))

    def cheapest(rest):
        return min((segmenter.cost(rest[:n]) + cheapest(rest[n:]) for n in range(1, len(rest) + 1)), default=0)

    words = segmenter.cut(text)
    assert "".join(words) == text
    assert sum(map(segmenter.cost, words)) == pytest.approx(cheapest(text))
