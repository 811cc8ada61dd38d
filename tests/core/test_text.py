import msgspec
import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.core.reasons import Reason, because, because_of_count, verbatim
from pipeline.core.text import squash, words
from pipeline.wording import worded


@pytest.mark.parametrize(
    ("name", "squashed"),
    [
        ("São Paulo", "saopaulo"),
        ("St. John's", "stjohns"),
        ("my_dog", "mydog"),
        ("Hawaiʻi", "hawaii"),
        ("Tromsø", "tromso"),
        ("Straße", "strasse"),
        ("İstanbul", "istanbul"),
        ("Αθήνα", "αθηνα"),
        ("Большой", "большой"),
        ("मुंबई", "मुंबई"),
        ("சென்னை", "சென்னை"),
        ("เชียงใหม่", "เชียงใหม่"),
        ("ガラス", "ガラス"),
        ("서울", "서울"),
        ("東京", "東京"),
        ("שָׁלוֹם", "שלום"),
        ("🌅", "🌅"),
    ],
)
def test_squashing_drops_only_what_writers_leave_out(name, squashed):
    assert squash(name) == squashed


def test_each_character_of_an_unspaced_script_is_a_word():
    assert words("Tokyo東京2020, नई दिल्ली") == ["tokyo", "東", "京", "2020", "नई", "दिल्ली"]


@settings(derandomize=True)
@given(st.text(st.characters(max_codepoint=127)))
def test_the_shortcut_for_ascii_agrees_with_the_general_rule(text):
    assert words(f"{text} é") == [*words(text), "e"]


def test_a_stored_reason_is_worded_with_the_readers_numbers():
    part = because("{share:.0%} within {km:.1f}", share=0.25, km=2.5)
    reason = because_of_count("{count:,} x: {part}", "{count:,} xs: {part}", count=1200, part=part)
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(reason), type=Reason)
    assert str(stored) == worded(stored) == "1,200 xs: 25% within 2.5"
    with translation.override("de"):
        assert worded(stored) == "1.200 xs: 25\xa0% within 2,5"


def test_users_text_in_a_reason_stays_text():
    with translation.override("de"):
        assert [worded(verbatim(text)) for text in ("{0.__class__}", "Monday")] == ["{0.__class__}", "Monday"]
