"""Which photos belong under a concept."""

from pipeline.core.categories import Category
from pipeline.core.questions import SCREENFUL
from pipeline.core.rulings import photo_lessons
from pipeline.core.vocabulary import Reading
from pipeline.index.filters import Only, Under
from pipeline.library.changes import record_change
from pipeline.library.serving import current_rulings
from pipeline.models import Change, Photo
from tests.browse.pages import document, text_of
from tests.moderation.atlas import count, visitors_view, vocabulary


def under(tag):
    return visitors_view().select([Under(f"tag:{tag}")]).ids().tolist()


def test_a_card_shows_a_screenful_of_doubtful_photos_and_the_next_shows_the_rest(doubted, hands, rival):
    [card] = hands.cards(kind="sense")
    assert (card["affected"], len(card["photos"])) == (25, SCREENFUL)
    assert set(card["photos"]) < set(under("moose"))
    answer = card["question"] | {"verdict": "checked", "photos": card["photos"], "wrong": card["photos"][:2]}
    made = hands.post("answers", **answer)
    assert (made.json()["summary"], count("moose")) == ("Checked 24 photos under Moose, and took out 2", 23)
    assert sum(photo_lessons(current_rulings()).values()) == 22
    assert "moderator decided" in rival.post("answers", **answer).json()["detail"]
    [rest] = hands.cards(kind="sense")
    assert hands.post("answers", **rest["question"], verdict="unfile").status_code == 201
    assert (count("moose"), hands.cards(kind="sense")) == (22, [])
    hands.undo(made)
    assert (count("moose"), len(hands.cards(kind="sense")[0]["photos"])) == (24, 24)


def test_a_photo_stays_out_of_a_concept_through_edits_and_trainings_until_an_undo(hands, library):
    lone = Photo.objects.filter(tags="moose").first()
    both = Photo.objects.filter(tags="moose\nalaska").first()
    made = hands.post("edits", action="unfile", term="tag:moose", photos=[lone.pk, both.pk])

    def holds():
        # One is still in Alaska by its own tag.
        own = visitors_view().select([Only("tag:moose")]).count
        listed = {one.concept.label: one.count for one in visitors_view().select().branch("where", "tag:alaska").values}
        filed = [filing.concept.label for filing in visitors_view().filings(both.pk)]
        return (count("moose"), own, listed["Moose"], count("alaska"), filed) == (23, 23, 23, 28, ["Alaska"])

    assert holds()
    record_change([lone.pk, both.pk], Change.Kind.IMPORT)
    assert holds()
    library(vocabulary=vocabulary())
    assert holds()
    hands.undo(made)
    assert (count("moose"), count("alaska")) == (25, 29)


def test_taking_a_photo_out_of_a_branch_takes_it_from_all_below(hands):
    photo = under("halfdome")[0]
    hands.client.post("/moderate/unfile/", {"term": "tag:california", "photos": [photo]})
    assert [photo in under(tag) for tag in ("usa", "california", "yosemite", "halfdome")] == [False] * 4


def test_any_concepts_photos_can_be_checked_on_a_page(hands, birder):
    shown = document(hands.client.get("/moderate/photos/?term=tag:egret")).xpath("//input[@name='photos']/@value")
    answer = {"kind": "sense", "term": "tag:egret", "verdict": "checked", "photos": shown, "wrong": shown[:1]}
    page = text_of(document(hands.client.post("/moderate/photos/", answer, follow=True)))
    assert ("took out 1" in page, "have been checked" in page, count("egret")) == (True, True, 1)
    assert birder.client.get("/moderate/photos/?term=tag:egret").status_code == 403


def test_private_photos_are_on_no_moderators_card_and_in_no_decision_that_they_read(doubted, hands, boss):
    secret = Photo.objects.get(private=True).pk
    assert (boss.cards(kind="sense")[0]["affected"], hands.cards(kind="sense")[0]["affected"]) == (26, 25)
    replies = [hands.post("edits", action="unfile", term="tag:moose", photos=[key]).json() for key in (secret, 10**6)]
    assert replies[0] == replies[1]
    assert boss.post("edits", action="unfile", term="tag:moose", photos=[secret]).status_code == 201
    assert hands.history() == []


def test_no_card_asks_which_photos_a_camera_took(doubted, hands, library):
    assert hands.queue(kind="sense") == ["moose"]
    learned = vocabulary()
    learned.readings.insert(0, Reading("moose", "Moose", Category.ARTIFACT, 1, "camera"))
    library(vocabulary=learned)
    assert hands.queue(kind="sense") == []
