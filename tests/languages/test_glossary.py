import pytest

from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.glossary import GlossaryEntry, entries, lines


def test_each_kind_picks_a_sense():
    hinted = [GlossaryEntry(*line["en"].split(", ")[0].split("/")) for line in lines() if "/" in line["en"]]
    assert hinted and [entry for entry in hinted if not entry.senses] == []


@pytest.mark.parametrize(
    ("code", "text", "english"),
    [
        ("fr", "Écluses", ["lock"]),
        ("fr", "CADRAN SOLAIRE", ["sundial"]),
        ("fr", "fer forge", ["wrought iron"]),
        ("fr", "marche", []),
        ("fr", "sittelle", ["nuthatch"]),
        ("zh", "風箏", ["kite"]),
        ("it", "", []),
        ("tr", "kale", []),
    ],
)
def test_words_are_found_in_their_forms(code, text, english):
    assert [entry.english for entry in entries(code, text)] == english


def test_a_word_may_have_several_senses():
    kinds = [wordnet().synset(entry.senses[0]).lexname for entry in entries("fr", "grue")]
    assert kinds == ["noun.artifact", "noun.animal"]
