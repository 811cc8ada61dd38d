"""Reading pages in tests: as HTML from the test client, and for accessibility in a browser."""

import re

import lxml.html
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def document(response):
    assert response.status_code == 200
    return lxml.html.fromstring(response.content.decode())


def text_of(element):
    return " ".join(element.text_content().split())


def violations(page):
    """What axe-core finds wrong with the page as it stands, by all its default rules."""
    found = Axe().run(page).response["violations"]
    return [(rule["id"], [node["html"][:200] for node in rule["nodes"][:3]]) for rule in found]


def shows(page, count):
    expect(page.locator(".toolbar h1")).to_have_text(f"{count} photo{'' if count == 1 else 's'}")


def value(page, label):
    return page.get_by_role("navigation", name="Filters").get_by_role("link", name=re.compile(f"^{label} "))


def viewing(page):
    return page.locator(".about h1")
