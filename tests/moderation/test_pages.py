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
