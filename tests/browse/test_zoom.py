"""Zooming, in a real browser."""

from PIL import Image
from playwright.sync_api import expect

from tests.importers.making import run


def test_a_click_zooms_to_that_point_and_keys_stay_with_the_photo(page, live_server, library, tmp_path):
    for name in ("a", "b"):
        Image.effect_noise((4000, 3000), 5).save(tmp_path / f"{name}.jpg")
    run(tmp_path)
    library()
    page.goto(f"{live_server.url}/photos/")
    page.locator(".tile").first.click()
    page.wait_for_function("() => document.querySelector('.stage img')?.naturalWidth")
    address, stage, view = page.url, page.locator(".stage"), page.locator(".zoomed")
    box = stage.bounding_box()
    stage.click(position={"x": box["width"] * 0.75, "y": box["height"] / 2})
    expect(view.locator("img").last).to_have_js_property("naturalWidth", 4000)
    assert 0.7 < (view.evaluate("view => view.scrollLeft") + box["width"] * 0.75) / 4000 < 0.8
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(view).to_have_count(0)
    expect(page.get_by_role("link", name="Full size")).to_be_focused()
    assert page.url == address
    page.keyboard.press("z")
    expect(view).to_be_visible()
