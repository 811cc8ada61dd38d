"""The main journeys in a real browser. The `page` fixture fails a test on any console error."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from pipeline.models import Photo
from tests.browse.pages import shows, value, viewing, violations
from tests.browse.sample import publish_sample

PHONE = {"width": 375, "height": 720}
LAKES = [{"title": f"Lake {number}", "tags": ["lake"], "taken": f"{1800 + number}"} for number in range(200)]


@pytest.fixture
def site(live_server, library, tmp_path):
    Image.new("RGB", (600, 400), "teal").save(original := tmp_path.resolve() / "heron.jpg")
    publish_sample(library)
    Photo.objects.filter(title="Heron at dawn").update(path=str(original), width=600, height=400)
    return live_server.url


def test_drilling_down_widening_and_going_back(page, site):
    page.goto(f"{site}/photos/")
    page.get_by_role("button", name="Branches of Hawaii").click()
    expect(page.get_by_role("button", name="Branches of Hawaii")).to_be_focused()
    expect(value(page, "Maui")).to_be_visible()
    page.reload()
    value(page, "Maui").click()
    shows(page, 1)
    page.locator(".step summary").click()
    page.get_by_role("link", name="or Kauai").click()
    shows(page, 2)
    page.go_back()
    page.locator(".trail").get_by_role("link", name="Hawaii", exact=True).click()
    shows(page, 2)
    page.get_by_role("link", name="Exclude Kauai").click()
    shows(page, 1)
    page.get_by_role("link", name="Remove Hawaii").click()
    shows(page, 6)


def test_more_and_search_inside_a_branch(page, site, library):
    library([[f"hue{number}"] for number in range(40)])
    page.goto(f"{site}/photos/")
    page.get_by_role("button", name="More in More tags").click()
    page.get_by_role("searchbox", name="Search in More tags").press_sequentially("hue39")
    expect(value(page, "Blue")).to_be_hidden()
    expect(page).to_have_url(re.compile("find=hue39"))
    page.reload()
    value(page, "hue39").click()
    shows(page, 1)


def test_searching_by_keyboard(page, site):
    page.goto(site)
    page.keyboard.press("/")
    page.keyboard.type("herron")
    expect(page.get_by_role("option").first).to_contain_text("What › Animal › Bird")
    page.keyboard.press("ArrowDown")
    assert violations(page) == []
    page.keyboard.press("Enter")
    shows(page, 2)
    page.get_by_role("combobox").fill("bears on maui")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Drop Maui").click()
    shows(page, 1)


def test_the_lightbox_answers_to_keys_swipes_and_history(page, site):
    page.goto(f"{site}/photos/?in=tag:bird&sort=oldest")
    page.locator(".tile").first.click()
    expect(viewing(page)).to_have_text("Heron at dawn")
    assert violations(page) == []
    page.keyboard.press("ArrowRight")
    expect(viewing(page)).to_have_text("Eagle")
    page.mouse.move(600, 400)
    page.mouse.down()
    page.mouse.move(300, 410)
    page.mouse.up()
    expect(viewing(page)).to_have_text("Heron wading")
    page.reload()
    expect(viewing(page)).to_have_text("Heron wading")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".tile", has_text="Heron wading")).to_be_focused()
    page.go_forward()
    expect(viewing(page)).to_have_text("Heron wading")


def test_the_grid_is_endless_and_a_reload_keeps_the_place(page, site, library):
    library(LAKES)
    page.goto(f"{site}/photos/?in=tag:lake&sort=oldest")
    for number in (59, 119, 150):
        (tile := page.get_by_role("link", name=f"Lake {number} ")).scroll_into_view_if_needed()
    while page.evaluate("history.state?.top !== scrollY"):
        page.wait_for_timeout(50)
    page.reload()
    expect(tile).to_be_in_viewport()


def test_dragging_the_timeline_and_choosing_an_area(page, site):
    page.goto(f"{site}/photos/?view=map")
    page.get_by_role("link", name="Jul 2015:").hover()
    page.mouse.down()
    end = page.get_by_role("link", name="Mar 2016:").bounding_box()
    page.mouse.move(end["x"] + 2, end["y"] + 10)
    page.mouse.up()
    shows(page, 4)
    page.get_by_role("button", name="Zoom out").click()
    expect(page.get_by_role("link", name="Show the 4 photos in this area")).to_be_visible()
    page.reload()
    page.locator(".cluster").filter(has_text="2").first.click()
    shows(page, 2)
    expect(page.locator(".trail")).to_contain_text("Map area")


def test_on_a_phone_the_filters_are_a_drawer(page, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}/photos/")
    page.get_by_role("button", name="Filters").click()
    assert violations(page) == []
    value(page, "Lake").click()
    shows(page, 2)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_are_accessible_and_fit_the_screen(page, site, scheme):
    page.emulate_media(color_scheme=scheme)
    if scheme == "dark":
        page.set_viewport_size(PHONE)
    bear = Photo.objects.get(title="Bear").pk
    for path in (
        "/",
        "/photos/?in=tag:bird&not=tag:maui&view=map",
        "/photos/?group=where",
        "/photos/?tag=bear&tag=maui",
        f"/photos/{bear}/",
        "/concept/?term=tag:bird",
    ):
        page.goto(site + path)
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


def test_the_core_works_without_javascript(chromium, site):
    with chromium.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site)
        page.get_by_role("combobox").fill("birds")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Branches of Hawaii").click()
        value(page, "Kauai").click()
        page.locator(".step summary", has_text="Kauai").click()
        page.get_by_role("link", name="Widen, add an alternative").click()
        page.get_by_role("link", name="or Maui").click()
        page.locator(".tile").first.click()
        first = viewing(page).inner_text()
        page.get_by_role("link", name="Next photo").click()
        assert {first, viewing(page).inner_text()} == {"Heron at dawn", "Heron wading"}
        page.get_by_role("link", name="Back to the photos").click()
        shows(page, 2)


def test_the_api_docs_run_a_request_offline(page, site):
    page.goto(f"{site}/api/docs/")
    page.locator(".opblock-summary-control", has_text="/api/overview/").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Heron at dawn")
