import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from pipeline.core.categories import Facet
from pipeline.models import Decision
from tests.browse.pages import violations
from tests.moderation.atlas import path
from tests.support import share_session


@pytest.fixture
def visit(live_server, hands):
    def open_page(tab, url):
        share_session(hands.client, tab, live_server)
        tab.goto(live_server.url + url)
        return tab

    return open_page


def asking(page):
    return expect(page.locator(".question h2:visible"))


def verdicts():
    return list(Decision.objects.standing().values_list("verdict", flat=True))


def test_the_keyboard_flow(page, visit):
    visit(page, "/moderate/")
    asking(page).to_have_text("Does Alaska belong under Usa?")
    assert violations(page) == []

    # The next cards need no reply from the server.
    held_back = []
    page.route("**/moderate/*/?*", lambda route: held_back.append(route), times=1)
    page.keyboard.press("c")
    asking(page).to_have_text("Does California belong under Usa?")
    page.keyboard.press("k")
    asking(page).to_have_text("Does Oregon belong under Usa?")
    assert verdicts() == []
    held_back[0].continue_()

    page.keyboard.press("n")
    page.keyboard.press("u")
    expect(page.locator("#toast")).to_contain_text("Undone: Rejected Oregon under Usa")
    asking(page).to_have_text("Does Oregon belong under Usa?")
    page.keyboard.press("u")
    asking(page).to_have_text("Does California belong under Usa?")

    page.keyboard.type("porego")
    expect(page.locator(".choices [data-find=orego] button")).to_contain_text("Oregon")
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Moved California under Oregon")
    assert (verdicts(), path("california")) == (["correct", "move"], "Usa > Oregon")


def test_the_loser_of_a_race_is_told_and_a_lost_answer_comes_back(page, visit, rival):
    visit(page, "/moderate/?text=kestrel")
    page.route("**/moderate/answer/*", lambda route: route.abort(), times=1)
    page.keyboard.press("r")
    expect(page.locator("#toast")).to_contain_text("not saved")
    page.errors.clear()
    rival.answer("bird > kestrel", "correct")
    page.get_by_role("button", name="Related").click()
    expect(page.locator("#toast")).to_contain_text("rival decided: Approved Kestrel under Bird")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()


def test_ticking_off_children_by_keyboard(page, visit):
    visit(page, "/moderate/?text=kestrel").keyboard.press("t")
    expect(page.get_by_label("Heron")).to_be_focused()
    assert violations(page) == []
    for key in ("ArrowRight", "Space", "ArrowRight", "Space", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("Saved 3 decisions")).to_be_visible()
    assert [path(tag, Facet.WHAT) for tag in ("heron", "oiseau", "kestrel")] == ["Bird", "", "Bird"]
    page.wait_for_load_state()
    page.keyboard.press("u")
    expect(page.get_by_text("Undid 3 decisions")).to_be_visible()


def test_editing_the_tree_and_undoing_from_the_history(page, visit):
    visit(page, "/moderate/tree/?term=tag:bird").get_by_label("New heading").fill("Waders")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Waders")
    visit(page, "/moderate/tree/?term=tag:heron").get_by_label("Find its parent").fill("waders")
    expect(page.locator(".match")).to_have_count(1)
    assert violations(page) == []
    page.get_by_role("button", name="Move under Waders").click()
    page.get_by_role("link", name="History").click()
    assert violations(page) == []
    page.get_by_role("button", name="Undo: Added Waders").click()
    page.get_by_role("button", name="Undo those as well").click()
    expect(page.get_by_text("Undid 2 decisions")).to_be_visible()
    page.errors.clear()  # The browser logs the 409 of the page that asked.


def test_it_works_without_javascript(chromium, visit):
    with chromium.new_context(java_script_enabled=False) as context:
        page = visit(context.new_page(), "/moderate/?text=moose")
        page.get_by_role("button", name="Related").click()
        expect(page.get_by_text("Nothing is waiting")).to_be_visible()
        page.get_by_role("button", name="Undo").click()
        page.get_by_text("Choose another parent").click()
        page.get_by_label("Name of the parent").fill("denali")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Denali").click()
        expect(page.get_by_text("Nothing is waiting under these filters")).to_be_visible()
    assert path("moose") == "Usa > Alaska > Denali"


def test_a_double_click_answers_one_card(page, visit):
    visit(page, "/moderate/").get_by_role("button", name="Correct").dblclick(delay=60)
    expect(page.locator("#outcome")).to_contain_text("Approved Alaska under Usa")
    asking(page).to_have_text("Does California belong under Usa?")
    assert verdicts() == ["correct"]


def test_an_answer_after_the_sign_in_has_expired_comes_back_with_a_word(page, visit):
    visit(page, "/moderate/?text=kestrel")
    Session.objects.all().delete()
    page.keyboard.press("c")
    expect(page.get_by_role("alert")).to_contain_text("signed out, so your answer was not saved")
    asking(page).to_have_text("Does Kestrel belong under Bird?")
    assert verdicts() == []


def test_undo_after_a_lost_race_takes_nothing_back(page, visit, hands, rival):
    hands.answer("dog > poodle", "correct")
    visit(page, "/moderate/?text=kestrel")
    rival.answer("bird > kestrel", "correct")
    page.keyboard.type("nu")
    expect(page.locator("#toast")).to_contain_text("nothing here to undo")
    assert verdicts() == ["correct", "correct"]


def test_marking_doubtful_photos_by_keyboard(doubted, page, visit):
    visit(page, "/moderate/?kind=sense")
    assert violations(page) == []
    for key in ("ArrowRight", "Space", "ArrowDown", "Space", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#outcome")).to_contain_text("Checked 24 photos under Moose, and took out 2")
    expect(page.locator(".screenful li:visible")).to_have_count(1)
