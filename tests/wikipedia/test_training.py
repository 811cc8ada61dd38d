import bz2
import gzip

import pytest

from pipeline.core.categories import Category, Method
from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.shards import in_turn, on_every_core
from pipeline.wikipedia import tables
from pipeline.wikipedia.articles import ArticleClassifier
from pipeline.wikipedia.model import TagModel, articles
from pipeline.wikipedia.names import Name, write_names
from pipeline.wikipedia.training import train
from tests.support import sample
from tests.wikis import NAMES, dump, zembla


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    """A dump, and a model to start from that is far quicker to copy than the starter."""
    folder = tmp_path_factory.mktemp("english")
    (folder / "dump.xml.bz2").write_bytes(bz2.compress(dump(zembla())))
    write_names([Name("Elsewhere", 3, bytes([5, 100]))], folder)
    TagModel.starter().title_svms.save(folder / "titles.npz")
    return folder


@pytest.fixture(scope="module")
def model(english):
    train([str(english / "dump.xml.bz2")], english / "work", english / "model", previous=english)
    return TagModel.load(english / "model")


def categories(folder):
    return {row["title"]: row["category"] for row in articles(folder)}


@pytest.mark.parametrize("method", Method)
def test_articles_that_wordnet_lacks_are_classified_and_novels_are_not(english, tmp_path, method):
    figures = train([str(english / "dump.xml.bz2")], tmp_path, tmp_path / "model", method=method, previous=english)
    found = categories(tmp_path / "model")
    assert [found[name] for name in NAMES] == ["object", "person", None] * 16
    assert figures["wikis"][0]["articles"] == len(found) == 85


def test_an_anchor_takes_the_categories_of_its_articles(model):
    name = model.lookup("oldmuddy")
    assert (name.text, name.title, name.links, name.paper) == ("Old Muddy", "Zorbod", 40, Category.OBJECT)
    assert list(name.shares) == [Category.OBJECT, Category.PERSON]
    assert not name.alias


def test_redirects_missing_articles_and_other_languages_give_names(model):
    assert (model.lookup("zbd").title, model.lookup("zbd").alias) == ("Zorbod", True)
    lake = model.lookup("lakequorzle")
    assert (next(iter(lake.shares)), lake.known, lake.paper) == (Category.OBJECT, False, None)
    assert (model.lookup("zorbodfluss").language, model.lookup("zorbodfluss").paper) == ("de", Category.OBJECT)
    assert model.lookup("elsewhere").links == 3


def test_another_language_learns_across_interlanguage_links(model, tmp_path):
    rivers = {f"Fiume {name}": "[[Categoria:Fiumi]]" for name in NAMES[0::3]}
    composers = {f"Maestro {name}": f"[[Categoria:Compositori]] [[en:{name}]]" for name in NAMES[1::3]}
    pages = rivers | composers | {"Brenta": "[[Categoria:Fiumi]]", "Elsewhere": "[[Elsewhere]]" * 9}
    (tmp_path / "itwiki-pages.xml").write_bytes(dump(pages, "it", {14: "Categoria"}))
    rows = ",".join(f"({number},'de','L\\'x'),({number},'en','{name}')" for number, name in enumerate(NAMES[0::3], 1))
    (tmp_path / "itwiki-langlinks.sql.gz").write_bytes(
        gzip.compress(f"INSERT INTO `langlinks` VALUES {rows};".encode())
    )
    train([str(path) for path in tmp_path.iterdir()], tmp_path / "work", tmp_path / "model", previous=model.folder)
    found, both = categories(tmp_path / "model"), TagModel.load(tmp_path / "model")
    assert (found["Fiume Zorbod"], found["Maestro Zorbog"], found["Brenta"]) == ("object", "person", "object")
    assert (both.lookup("brenta").language, both.lookup("elsewhere").language) == ("it", "en")
    assert both.lookup("oldmuddy") == model.lookup("oldmuddy")


def test_an_interrupted_run_goes_on_where_it_stopped(english, model, tmp_path, monkeypatch):
    def interrupt(share):
        if share > 0.7:
            raise Cancelled

    def nothing_left(job, shards, progress):
        assert shards == []

    places = ([str(english / "dump.xml.bz2")], tmp_path / "work", tmp_path / "model")
    with pytest.raises(Cancelled):
        train(*places, previous=english, progress=interrupt)
    assert not (tmp_path / "model").exists()
    monkeypatch.delattr(ArticleClassifier, "_classify")
    train(*places, previous=english, fan_out=nothing_left)
    assert list(TagModel.load(tmp_path / "model").names) == list(model.names)
    assert not list((tmp_path / "work").rglob("*.parquet"))


def test_tables_read_in_many_ranges_give_the_same_model(english, model, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_ROWS_A_SAMPLE", 2)
    monkeypatch.setattr(tables, "_SAMPLES_A_RANGE", 9)
    train([str(english / "dump.xml.bz2")], tmp_path / "work", tmp_path / "model", previous=english)
    assert list(TagModel.load(tmp_path / "model").names) == list(model.names)
    assert list(articles(tmp_path / "model")) == list(articles(model.folder))


def test_shards_on_every_core_give_the_same_model(english, model, tmp_path):
    pages = list(zembla().items())
    for number in range(2):
        (tmp_path / f"{number}.xml").write_bytes(dump(dict(pages[number::2])))
    dumps = [str(path) for path in tmp_path.iterdir()]
    train(dumps, tmp_path / "work", tmp_path / "model", previous=english, fan_out=on_every_core)
    assert list(TagModel.load(tmp_path / "model").names) == list(model.names)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (dump(zembla())[:-400], "truncated"),
        (dump({"Category:Rivers": ""}), "no articles"),
        (dump({}), "no articles"),
        (None, "neither a file nor the name of a wiki"),
    ],
    ids=["truncated", "categories only", "empty", "missing"],
)
def test_bad_input_leaves_no_model(tmp_path, content, message):
    if content:
        (tmp_path / "dump.xml").write_bytes(content)
    with pytest.raises(ClassTagError, match=message):
        train([str(tmp_path / "dump.xml")], tmp_path / "work", tmp_path / "model", fan_out=in_turn)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("language", ["en", "fi"])
def test_a_dump_too_small_to_learn_from_classifies_nothing(english, tmp_path, language):
    (tmp_path / "dump.xml").write_bytes(dump({"Zorbod": ""}, language))
    train([str(tmp_path / "dump.xml")], tmp_path / "work", tmp_path / "model", previous=english)
    assert categories(tmp_path / "model") == {"Zorbod": None}
    assert [name.text for name in TagModel.load(tmp_path / "model").names if name.shares] == ["Elsewhere"]


def test_a_whole_real_wiki_keeps_the_english_names(tmp_path):
    figures = train([str(sample("wikipedia/ltgwiki-2017-whole.xml.bz2"))], tmp_path / "work", tmp_path / "model")
    assert figures["wikis"][0]["language"] == "ltg"
    found = categories(tmp_path / "model")
    assert (found["Moldaveja"], found["Andrejs Višinskis"], found["Krupnīks ar buļbem"]) == ("location", None, None)
    assert TagModel.load(tmp_path / "model").lookup("nyc") == TagModel.starter().lookup("nyc")
