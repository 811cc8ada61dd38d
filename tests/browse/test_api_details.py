import pytest

from pipeline.models import Photo

pytestmark = pytest.mark.usefixtures("sample")


def detail(get, title):
    return get(f"/api/photos/{Photo.objects.get(title=title).pk}/")


def test_a_photo_has_its_paths_with_inferred_concepts_marked(get):
    bear = detail(get, "Bear")
    (what,) = bear["concepts"]["what"]
    assert [(crumb["label"], crumb["inferred"]) for crumb in what] == [("Animal", True), ("Bear", False)]
    assert [crumb["tags"] for crumb in bear["concepts"]["more"]] == [["instagramapp"]]
    assert (bear["owner"]["label"], bear["license"]["label"]) == ("bob", "CC BY 2.0")
    assert bear["page_url"] == "https://example.org/bear"
    assert get(bear["nearby"]["url"])["count"] == bear["nearby"]["count"] == 3


def test_similar_photos_share_concepts(get):
    assert detail(get, "Bear")["similar"][0]["title"] == "Eagle"


def test_a_concept_is_found_by_any_spelling_and_says_why_it_is_there(get):
    bird = get("/api/concept/", term="tag:birds")
    assert (bird["label"], bird["count"], bird["category"]) == ("Bird", 4, "animal")
    assert bird["classification"]["confidence"] == pytest.approx(0.9)
    assert bird["classification"]["reason"] == "WordNet lists it as animal"
    assert {spelling["name"] for spelling in bird["spellings"]} == {"bird", "birds"}
    (standing,) = bird["standings"]
    assert [parent["label"] for parent in standing["parents"]] == ["Animal"]
    assert [(child["label"], child["count"]) for child in standing["children"]] == [("Heron", 2), ("Eagle", 1)]
    assert standing["reasons"] == ["They are used together"]
    assert "Maui" in [place["label"] for place in bird["places"]]
    assert sum(bar["count"] for bar in bird["timeline"]["bars"]) == 4


@pytest.mark.parametrize(
    "address", ["photos/999999/", f"photos/{10**30}/", "concept/?term=tag:no", "browse/step/?step=1"]
)
def test_what_does_not_exist_is_404(client, address):
    assert client.get(f"/api/{address}").status_code == 404
