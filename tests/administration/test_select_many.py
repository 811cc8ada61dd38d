"""Ticking photos with a mouse, with keys and by touch, in a real browser."""

import pytest
from playwright.sync_api import expect

from pipeline.core.categories import Category
from pipeline.models import Photo
from tests.libraries import vocabulary_of
from tests.support import share_session

PHOTOS = 70  # more than a page


@pytest.fixture
def grid(live_server, library, page, signed_in):
    photos = [{"tags": ["bird", "gull"], "title": f"Photo {n}", "taken": str(1900 + n)} for n in range(PHOTOS)]
    library([*photos, {"tags": ["heron"], "taken": "2020"}], vocabulary_of({Category.ANIMAL: ["bird > heron", "gull"]}))
    share_session(signed_in, page, live_server)
    page.goto(f"{live_server.url}/photos/?tag=gull&sort=oldest")
    expect(page.get_by_role("button", name="Select", exact=True)).to_be_enabled()
    return page.locator("#results .tile")


def numbers(**conditions):
    return [
        int(photo.title.split()[1]) for photo in Photo.objects.filter(**conditions).exclude(title="").order_by("id")
    ]


def test_a_range_is_tagged_from_a_suggestion_stays_ticked_and_is_undone(grid, page):
    page.get_by_role("button", name="Select", exact=True).click()
    grid.nth(1).click()
    grid.nth(4).click(modifiers=["Shift"])
    grid.nth(2).click()
    expect(page.locator("#many output")).to_have_text("3 photos")
    page.locator("#many summary", has_text="Tags").click()
    page.get_by_label("Add tags").press_sequentially("lake, her")
    page.locator(".completions button", has_text="Heron").click()
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".last-change")).to_contain_text("Added the tags “lake”, “heron” · 3 photos")
    assert numbers(tags__endswith="lake\nheron") == [1, 3, 4]
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(3)

    page.locator("#many summary", has_text="Date").click()
    page.get_by_label("Taken").fill("soon")
    page.keyboard.press("Enter")
    expect(page.locator("#many-problems")).to_contain_text("soon")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".last-change")).to_contain_text("Undone")
    assert numbers(tags__contains="lake") == []


def test_ticks_follow_photos_that_an_edit_moves_out_of_sight_but_not_out_of_the_selection(grid, page):
    def edit(menu, label, text, said):
        page.locator("#many summary", has_text=menu).click()
        page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")
        expect(page.locator(".last-change")).to_contain_text(said)
        expect(page.locator("#start-selecting")).to_be_enabled()  # the new page's script has run

    page.route("**/*cursor=*", lambda route: route.fulfill(status=204))  # only the first page is ever shown
    grid.nth(0).click(modifiers=["Shift"])
    grid.nth(1).click()
    edit("Date", "Taken", "2019", "Set the date to 2019 · 2 photos")
    expect(page.locator("#many output")).to_have_text("2 photos")
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    edit("Tags", "Remove tags", "gull", "Removed the tag “gull” · 2 photos")
    assert numbers(tags="bird", taken="2019") == [0, 1]
    expect(page.locator("#many")).to_be_hidden()

    grid.first.focus()
    page.keyboard.press("Control+a")
    edit("Tags", "Add tags", "coast", "Added")
    expect(page.locator("#many output")).to_have_text(f"{PHOTOS - 2} photos")


def test_keys_tick_a_range_and_then_the_whole_selection_less_one(grid, page):
    grid.first.focus()
    for key in ("Space", "Shift+ArrowRight", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#many output")).to_have_text("3 photos")
    page.keyboard.press("Escape")
    expect(page.locator("#many")).to_be_hidden()
    for key in ("Control+a", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#many output")).to_have_text(f"{PHOTOS - 1} photos")
    page.get_by_role("button", name="Remove", exact=True).press("Enter")
    expect(page.locator("h1")).to_have_text("1 photo")
    assert numbers(removed=False) == [2]
    expect(page.locator("#many")).to_be_hidden()


def test_a_long_press_starts_and_a_plain_click_still_opens_the_photo(grid, page):
    grid.first.click()
    expect(page.locator("#lightbox")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#lightbox")).to_be_hidden()
    screen, box = page.context.new_cdp_session(page), grid.nth(1).bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(grid.nth(1)).to_have_attribute("aria-checked", "true")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.locator("#many summary", has_text="Privacy").click()
    page.get_by_role("button", name="Make private").click()
    expect(grid.nth(1)).to_contain_text("Private")
    assert numbers(private=True) == [1]
