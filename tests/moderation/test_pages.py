import pytest

from pipeline.models import Decision
from tests.browse.pages import document, text_of
from tests.moderation.atlas import relation

FAMILY = {"parent": "tag:bird", "facet": "what"}


@pytest.mark.parametrize(
    ("url", "query"),
    [
        ("/moderate/", {"text": "kestrel"}),
        ("/moderate/children/", FAMILY),
        ("/moderate/tree/", {"term": "tag:heron", "find": "bird"}),
        ("/moderate/parents/", relation("dog > poodle") | {"find": "bird"}),
        ("/moderate/history/", {}),
    ],
)
def test_markup_in_a_label_stays_text(hands, url, query):
    label = 'Bird "><marquee>'
    hands.edit("rename", "bird", label=label)
    page = document(hands.client.get(url, query))
    assert (label in text_of(page), page.xpath("//marquee")) == (True, [])


def test_bad_input_gets_a_page_that_names_it(hands):
    refused = hands.client.get("/moderate/", {"facet": "why"})
    assert (refused.status_code, b"Facet:" in refused.content) == (400, True)
    assert hands.client.get("/moderate/tree/", {"term": "tag:nonesuch"}).status_code == 404


def test_a_refused_edit_returns_to_the_editor_with_the_reason(hands):
    edit = {"action": "move", "term": "tag:usa", "other": "tag:denali"}
    page = document(hands.client.post("/moderate/edit/", edit, follow=True))
    assert "That would make a cycle: Denali is under Usa." in text_of(page)


def test_a_refused_answer_brings_its_card_back_only_while_it_is_open(hands, rival):
    def comes_back(**answer):
        reply = hands.client.post("/moderate/answer/", relation("bird > kestrel") | answer | {"wanted": 0})
        return bool(document(reply).xpath("//article"))

    assert comes_back(verdict="move", parent="tag:kestrel")
    rival.edit("move", "kestrel", "dog")
    assert not comes_back(verdict="correct")


def test_the_undo_form_sent_twice_takes_back_one_step(hands):
    hands.answer("bird > kestrel", "correct")
    hands.answer("dog > poodle", "correct")
    [step] = document(hands.client.get("/moderate/")).xpath("//input[@name='step']/@value")
    for _ in range(2):
        hands.client.post("/moderate/back/", {"step": step})
    assert [decision.term for decision in Decision.objects.standing()] == ["tag:kestrel"]


def test_the_unticked_children_can_be_left_for_later(hands):
    ticks = {"correct": "tag:heron", "wrong": ["tag:heron", "tag:oiseau"], "leave_rest": ""}
    page = document(hands.client.post("/moderate/children/", FAMILY | ticks, follow=True))
    assert page.xpath("//input[@name='correct']/@value") == ["tag:oiseau", "tag:kestrel"]


def test_an_undo_leads_back_only_within_the_site(hands):
    made = hands.answer("dog > poodle", "correct").json()
    undone = hands.client.post("/moderate/undo/", {"decisions": made["id"], "next": "//elsewhere.example/"})
    assert undone.url == "/moderate/history/"


def move_form(hands, term, find, seen):
    page = document(hands.client.get("/moderate/tree/", {"term": term, "find": find, "seen": seen}))
    return {field.name: field.value for field in page.xpath("//*[@class='match']//input")} | {"action": "move"}


@pytest.mark.parametrize(
    "meanwhile", [("move", "moose", "oregon"), ("merge", "moose", "oregon"), ("merge", "denali", "oregon")]
)
def test_a_search_for_the_parent_does_not_hide_what_happened_since_the_page_opened(hands, rival, meanwhile):
    opened = document(hands.client.get("/moderate/tree/", {"term": "tag:moose"}))
    [seen] = opened.xpath("//form[@hx-get]/input[@name='seen']/@value")
    fields = move_form(hands, "tag:moose", "denali", seen)
    rival.edit(*meanwhile)
    fields = fields if "denali" in meanwhile else move_form(hands, "tag:moose", "denali", seen)
    page = document(hands.client.post("/moderate/edit/", fields, follow=True))
    assert "has changed since you looked. rival decided" in text_of(page)
    assert not hands.user.decisions.exists()


def test_an_answer_about_a_concept_that_was_merged_meanwhile_moves_no_other(hands, rival):
    rival.edit("merge", "kestrel", "dog")
    assert "merged into Dog. rival decided" in hands.answer("bird > kestrel", "correct").json()["detail"]


@pytest.mark.parametrize("script", [{"wanted": 0}, {}])
def test_a_lost_race_offers_no_undo(hands, rival, script):
    hands.answer("dog > poodle", "correct")
    rival.answer("bird > kestrel", "correct")
    lost = relation("bird > kestrel") | {"verdict": "noise"} | script
    page = document(hands.client.post("/moderate/answer/", lost, follow=True))
    assert ("was not saved" in text_of(page), page.xpath("//input[@name='step']")) == (True, [])


def test_an_edit_that_moves_many_photos_says_how_many_first(hands, monkeypatch):
    monkeypatch.setattr("moderation.views.concept.MANY_PHOTOS", 20)
    edit = {"action": "move", "term": "tag:moose", "other": "tag:oregon"}
    assert hands.post("edits/preview", **edit).json() == {
        "summary": "Moved Moose under Oregon",
        "photos": 25,
        "branches": [{"label": "Oregon", "before": 2, "after": 27}, {"label": "Alaska", "before": 29, "after": 24}],
    }
    page = document(hands.client.post("/moderate/edit/", edit))
    assert ("This moves 25 photos" in text_of(page), Decision.objects.count()) == (True, 0)
    again = {field.name: field.value for field in page.xpath("//main//input")} | {"confirmed": "true"}
    hands.client.post("/moderate/edit/", again)
    hands.client.post("/moderate/edit/", {"action": "rename", "term": "tag:moose", "label": "Elk"})
    hands.client.post("/moderate/edit/", {"action": "move", "term": "tag:denali", "other": "tag:oregon"})
    assert Decision.objects.count() == 3


def test_n_is_never_the_key_of_a_category(hands):
    page = document(hands.client.get("/moderate/", {"kind": "category"}))
    keys = " ".join(page.xpath("//article//*/@aria-keyshortcuts")).split()
    assert ("n" in keys, len(keys)) == (False, len(set(keys)))


def test_the_history_is_searched_and_shows_the_words_of_reports(hands, client):
    client.post("/report/", {"term": "tag:moose", "text": "Ein Elch ist kein Ort"})
    editor = document(hands.client.get("/moderate/tree/", {"term": "tag:moose"}))
    [form] = editor.xpath("//form[.//*[@class='reported']]")
    assert "Ein Elch ist kein Ort" in text_of(form)
    closing = {field.name: field.value for field in form.xpath(".//input")} | {"verdict": "fixed"}
    assert hands.client.post("/moderate/answer/", closing).url == "/moderate/tree/?term=tag%3Amoose"
    hands.edit("rename", "bird", label="Vögel")
    assert [hands.history(text=text) for text in ("ELCH", "VÖGEL renamed", "owl")] == [
        ["Closed a report on Moose as fixed"],
        ["Renamed Bird to Vögel"],
        [],
    ]
    assert "Ein Elch ist kein Ort" in text_of(document(hands.client.get("/moderate/history/", {"text": "moose"})))
