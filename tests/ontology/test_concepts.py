import pytest

from pipeline.core.rulings import Action, Ruling


def library(**counts):
    return [{"tags": tag} for tag, count in counts.items() for _ in range(count)]


@pytest.mark.parametrize(
    ("usual", "other"),
    [("heron", "herons"), ("bird", "vogel"), ("italy", "italia"), ("autumn", "fall"), ("butterfly", "buterfly")],
)
def test_spellings_merge_under_the_usual_one(learn, usual, other):
    learned = learn([{"tags": f"{tag} lake mountain"} for tag in [usual] * 9 + [other] * 2] + library(blue=40))
    assert learned[other] == learned[usual]
    assert learned[other].id == f"tag:{usual}"


@pytest.mark.parametrize(
    ("one", "other"),
    [("glass", "glasses"), ("reading", "read"), ("año", "ano"), ("ab", "a/b"), ("50mm", "5.0mm"), ("pâte", "pâté")],
)
def test_different_meanings_stay_apart(learn, one, other):
    learned = learn([{"tags": f"{one} bridge"}] * 9 + [{"tags": f"{other} blue"}] * 4)
    assert learned[one] != learned[other]


@pytest.mark.parametrize("pair", [("tag:herons", "tag:heron"), ("tag:oregon", "geo:US.OR")])
def test_a_split_is_not_stored_by_the_training(learn, pair):
    photos = library(heron=9, herons=4, oregon=5)
    assert learn(photos, rulings=[Ruling(Action.SPLIT, *pair)]).vocabulary.concepts == learn(photos).vocabulary.concepts


def test_an_id_outlives_a_change_of_the_commonest_spelling(learn):
    first = learn(library(gull=1, heron=5, herons=2))
    second = learn(library(gull=1, heron=5, herons=20), previous=first.trained)
    assert second["herons"].id == first["herons"].id == "tag:heron"


def test_a_split_name_is_rejoined(learn):
    learned = learn([{"tags": "san francisco"}] * 3 + library(sanfrancisco=4, san=1))
    assert learned["words:san francisco"] == learned["sanfrancisco"]
    assert learned.placements["words:san francisco"].tolist() == [0, 1, 2]
