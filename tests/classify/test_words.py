"""Tags read by their words alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.classify.readings import THRESHOLD
from pipeline.classify.splitting import Splitter
from pipeline.classify.tags import classify_tags, classify_texts
from pipeline.core.categories import Method
from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.core.terms import normalise
from pipeline.wikipedia.model import TagModel


def read(text, method=Method.BEST):
    return classify_texts([text], TagModel.starter(), method)[0]


@pytest.fixture(scope="module")
def splitter():
    return Splitter()


@pytest.mark.parametrize(
    "words",
    [
        "zumwalt meadow",
        "great sand dunes national park",
        "4th of july",
        "mule deer",
        "carpet",
        "1960s",
        "walk in the park",
    ],
)
def test_squashed_words_are_found(splitter, words):
    assert splitter.split(words.replace(" ", "")) == words.split()


@given(st.text("abcdeinorstuAÉßİ019山", min_size=1, max_size=150))
def test_splitting_loses_nothing(splitter, text):
    pieces = splitter.split(text)
    assert "".join(pieces) == text
    assert all(pieces)


def test_a_library_s_own_word_is_not_chopped_up():
    assert Splitter({"puuoio": 1}).split("puuoiocrater") == ["puuoio", "crater"]


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("canon", "artifact"),
        ("zumwaltmeadow", "object location"),
        ("instagramapp", "noise"),
        ("cloudporn", "noise"),
        ("thegoldenlensaward", "noise"),
        ("foursquare:venue=4b05", "noise"),
        ("geo:city=lyon", "location"),
        ("taxonomy:binomial=Ursus arctos", "animal"),
        ("quercusfictitia", "plant"),
        ("oktober2011", "time"),
        ("hanukkah", "time"),
        ("schmetterling", "animal"),
        ("turquoise", "other"),
        ("cathederal", "artifact"),
        ("susanhargreaves", "person"),
        ("thunderclouds", "phenomenon"),
    ],
)
def test_categories(text, categories):
    assert read(text).category in categories.split()


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("zumwaltmeadow", "Zumwalt Meadow"),
        ("newyorkcity", "New York City"),
        ("saopaulo", "São Paulo"),
        ("cáceres", "Cáceres"),
        ("McDonald creek", "McDonald creek"),
        ("GoldenGateBridge", "Golden Gate Bridge"),
        ("cherry tomatoes", "Cherry tomatoes"),
        ("nikond5200", "Nikon D5200"),
        ("canonef70200mmf28", "Canon EF 70-200mm f/2.8"),
        ("setophagatigrina", "Setophaga tigrina"),
        ("architechture", "Architechture"),
        ("YouTube", "YouTube"),
        ("5dmarkii", "5D Mark II"),
        ("iphone", "iPhone"),
    ],
)
def test_labels(text, label):
    assert read(text).label == label


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("text", ["c++", "1.5", "100%", "a/b", "año", "{x}", "ß"])
def test_a_label_keeps_marks_and_symbols(text, method):
    assert read(text, method).label.lower() == text


def test_a_foreign_word_carries_its_translation():
    reading = read("Nebel")
    assert (reading.tag, reading.english) == ("nebel", "fog")
    assert str(reading.reason).startswith("It means “fog”.")


def test_it_abstains_on_gibberish_rather_than_name_a_thing():
    assert read("qzvrbltk").category in (None, "noise")


@given(st.text(min_size=1, max_size=40).filter(str.strip), st.sampled_from(Method))
def test_any_text_gets_a_whole_reading(text, method):
    reading = read(text, method)
    assert reading.tag == normalise(text)
    assert reading.label and str(reading.reason).endswith(".")
    assert (reading.category is not None) == (THRESHOLD <= reading.confidence <= 1)


@pytest.mark.parametrize(
    ("text", "category", "source"),
    [
        ("geese", "animal", "wordnet"),
        ("canon", "other", "wordnet"),
        ("2006", "time", "date"),
        ("4july", "time", "date"),
        ("chryslerbuilding", "artifact", "wikipedia"),
        ("nyc", "location", "wikipedia"),
        ("zumwaltmeadow", None, ""),
    ],
)
def test_the_paper_takes_wordnet_first_and_then_anchors(text, category, source):
    reading = read(text, Method.PAPER)
    assert (reading.category, reading.source) == (category, source)


@pytest.mark.parametrize("text", ["bigelovii", "crumbaughlake", "hemismonastery", "buccareste", "seebrücke"])
def test_a_doubtful_split_is_not_shown(text):
    assert read(text).label.lower() in (text, text.replace("lake", " lake").replace("monastery", " monastery"))


def test_the_library_s_titles_and_tags_say_how_a_tag_is_split():
    tags = ["crumbaughlake", "themotherroad", "startrails", "hemisfestival", "star", "trails"]
    corpus = Corpus.from_records(PhotoRecord(id=str(n), tags=tags[-2:] if n else tags) for n in range(300))
    titles = ["Morning at Crumbaugh Lake", "Masks of the Hemis festival"]
    labels = {
        one.tag: one.label.lower() for one in classify_tags(corpus, TagModel.starter(), Method.BEST, titles=titles)
    }
    assert [labels[tag] for tag in tags[:4]] == ["crumbaugh lake", "the mother road", "star trails", "hemis festival"]
