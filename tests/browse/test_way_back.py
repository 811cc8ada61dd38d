"""In a real browser: no slip or choice loses the selection, the place in it or the focus."""

import re

import pytest
from playwright.sync_api import expect

from pipeline.models import Photo
from tests.browse.pages import shows, value, viewing
from tests.browse.sample import publish_sample

LAKES = [{"title": f"Lake {number}", "tags": ["lake"], "taken": f"{1800 + number}"} for number in range(200)]


@pytest.fixture
def site(live_server, library):
    publish_sample(library)
    return live_server.url


def test_a_slip_in_the_dates_or_an_empty_search_keeps_the_filters(page, site):
    page.goto(f"{site}/photos/?in=tag:bird")
    page.get_by_role("combobox").press("Enter")
    page.get_by_text("Dates", exact=True).click()
    page.get_by_label("From", exact=True).fill("2016")
    page.get_by_label("To", exact=True).fill("2016-02-30")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("alert")).to_contain_text("“2016-02-30” is not a date")
    shows(page, 4)
    page.errors.clear()  # the 400
    page.get_by_label("From", exact=True).fill("march 2016")
    page.get_by_label("To", exact=True).fill("")
    page.get_by_role("button", name="Apply").click()
    shows(page, 2)


def test_the_focus_goes_on_from_the_last_choice(page, site):
    page.goto(f"{site}/photos/")
    value(page, "Lake").press("Enter")
    shows(page, 2)
    expect(value(page, "Lake")).to_be_focused()
    page.get_by_role("link", name="Remove Lake").press("Enter")
    shows(page, 7)
    expect(page.locator("#selection")).to_be_focused()


def test_leaving_the_lightbox_keeps_the_selection_and_the_focus(page, site):
    page.goto(f"{site}/photos/?in=tag:maui")
    (tile := page.locator("#results .tile")).click()
    page.locator(".about .tile", has_text="Heron wading").click()
    expect(viewing(page)).to_have_text("Heron wading")
    box = page.get_by_role("button", name="Close", exact=True).bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)
    expect(tile).to_be_focused()
    expect(page).to_have_url(f"{site}/photos/?in=tag:maui")
    tile.click()
    page.get_by_role("link", name="Open as a page").click()
    page.get_by_role("link", name="Back to the photos").click()
    shows(page, 1)


def test_a_shared_photo_far_down_has_its_neighbours_and_a_failed_page_is_said(page, site, library):
    library(LAKES)
    page.goto(f"{site}/photos/?in=tag:lake&sort=oldest#photo-{Photo.objects.get(title='Lake 130').pk}")
    page.get_by_role("button", name="Previous photo").click()
    expect(viewing(page)).to_have_text("Lake 129")

    page.route(re.compile("cursor="), lambda route: route.abort())
    page.goto(f"{site}/photos/?sort=oldest#photo-{Photo.objects.get(title='Lake 59').pk}")
    page.get_by_role("button", name="Next photo").click()
    expect(page.locator(".toast:popover-open")).to_contain_text("cannot be reached")
    page.errors.clear()


def test_the_map_stays_where_it_was_while_photos_are_there(page, site):
    page.goto(f"{site}/photos/?view=map&at=21,-158,6")
    value(page, "Lake").click()
    expect(page).to_have_url(re.compile(r"in=tag.+lake.*at=21\.0+%2C-158"))
    page.go_back()
    value(page, "Autumn").click()
    expect(page.locator(".cluster")).to_be_in_viewport()


def test_on_a_phone_the_map_shows_the_whole_world(page, site, library):
    library([{"tags": ["lake"], "lat": 10, "lon": lon} for lon in (-170, -170, -170, -170, -80, 10, 100, 170)])
    page.set_viewport_size({"width": 375, "height": 720})
    page.goto(f"{site}/photos/?view=map")
    expect(page.locator(".cluster").first).to_be_visible()
    frame = page.locator("#map").bounding_box()
    lefts = [cluster.bounding_box()["x"] for cluster in page.locator(".cluster").all()]
    assert all(frame["x"] <= left <= frame["x"] + frame["width"] - 32 for left in lefts)


def test_the_timeline_readout_counts_photos_that_have_only_a_year(page, site, library):
    library([{"tags": [], "taken": "2016"}])
    page.goto(f"{site}/photos/")
    page.get_by_role("link", name="Sep 2015:").focus()
    page.keyboard.press("Shift+End")
    expect(page.locator(".readout")).to_have_text("Sep 2015 – Jan 2017: 5 photos")
    page.keyboard.press("Enter")
    shows(page, 5)
