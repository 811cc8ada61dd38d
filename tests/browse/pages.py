"""Reading pages in tests: as HTML from the test client, and for accessibility in a browser."""

import lxml.html
from axe_playwright_python.sync_playwright import Axe


def document(response):
    assert response.status_code == 200
    return lxml.html.fromstring(response.content.decode())


def text_of(element):
    return " ".join(element.text_content().split())


def violations(page):
    """What axe-core finds wrong with the page as it stands, by all its default rules."""
    found = Axe().run(page).response["violations"]
    return [(rule["id"], [node["html"][:200] for node in rule["nodes"][:3]]) for rule in found]
