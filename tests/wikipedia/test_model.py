import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.core.categories import Category
from pipeline.wikipedia.anchors import Mapping, name_of
from pipeline.wikipedia.heads import head_of, structure_votes
from pipeline.wikipedia.model import STARTER, TagModel
from pipeline.wikipedia.names import CLASSES, Name, NameTable, write_names
from pipeline.wikipedia.svm import OTHER, HeldOut


def test_the_starter_is_small_and_knows_the_papers_examples():
    assert sum(path.stat().st_size for path in STARTER.iterdir()) <= 5_000_000
    assert TagModel.starter().lookup("nyc").paper == Category.LOCATION
    building = TagModel.starter().lookup("chryslerbuilding")
    assert (building.title, building.paper, building.capitalised) == ("Chrysler Building", Category.ARTIFACT, True)


def test_unseen_titles_are_classified_by_their_words():
    scores = TagModel.starter().score_titles(["Mount Quorzle", "Quorzle cake", "Quorzle (album)", "Quorzle, Ohio"])
    assert [CLASSES[index] for index in scores.argmax(axis=1)] == ["object", "food", "other", "location"]
    assert TagModel.starter().score_titles([]).shape == (0, len(CLASSES))


@given(st.text(max_size=30))
def test_any_title_can_be_scored(title):
    assert TagModel.starter().score_titles([title]).sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("count", [0, 1, 2500])
def test_every_name_is_found_and_no_other(tmp_path, count):
    names = [Name(f"Näme {number:05}", number, b"") for number in range(0, 2 * count, 2)]
    assert write_names(names, tmp_path) == count
    table = NameTable(tmp_path)
    assert list(table) == names == [table.get(name.key) for name in names]
    assert [table.get(text) for text in ("", "a", "name00001", "name02047", "z")] == [None] * 5


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ([("food", 40), ("location", 30), ("location", 25)], "location"),
        ([("food", 4)], None),
        ([("other", 200), ("food", 9)], None),
        ([("other", 100), ("food", 9)], "food"),
    ],
)
def test_outlier_links_are_dropped_and_the_rest_summed_by_category(links, expected):
    mappings = [
        Mapping(
            "java", "Java", f"Article {number}", count, False, "en", CLASSES.index(category), bytes([100] + [0] * 12)
        )
        for number, (category, count) in enumerate(links)
    ]
    assert name_of(mappings, least_links=5).paper == expected


def test_head_nouns_say_what_an_article_is():
    assert list(map(head_of, ["Ships built in Kiel", "1990s rock albums", "Rivers of Peru"])) == [
        "ships",
        "albums",
        "rivers",
    ]
    votes = structure_votes(["1901 births", "Peru", "Chess players"], ["Cite web"])
    assert CLASSES[votes.argmax()] == Category.PERSON


def test_each_setting_takes_the_most_recall_at_its_precision():
    scores = np.full((400, len(CLASSES)), -1.0)
    scores[:, 0] = np.repeat([0.9, 0.5, 0.1, -0.5], 100)
    labels = np.array([0] * 185 + [OTHER] * 15 + [0] * 50 + [OTHER] * 150)
    held_out = HeldOut(scores, labels, [-0.7, 0, 0.3, 0.7, 0.95])
    recall, precision = held_out.tune("recall"), held_out.tune("precision")
    assert (recall.threshold, recall.precision, recall.classified) == (0.3, 0.925, 0.5)
    assert (precision.threshold, precision.precision) == (0.7, 1)
