"""The whole product in a real browser, against `classtag serve` and the worker that it starts."""

import re

from playwright.sync_api import expect

from tests.installation import Installation

PATIENCE = 120_000  # milliseconds


def narrow_to(page, *path):
    """Click down a tree; each link's count must be the next page's."""
    for label in path:
        link = page.get_by_role("navigation", name="Filters").get_by_role("link", name=re.compile(rf"^{label} \d"))
        count = link.inner_text().split()[-1]
        link.click()
        expect(page.locator(".trail")).to_contain_text(label)
        expect(page.locator(".toolbar h1")).to_have_text(re.compile(rf"^{count} photos?$"))


def test_browse_reject_retrain_and_find_the_rejection_kept(page, tmp_path):
    classtag = Installation(tmp_path)
    with classtag.serving(classtag.simulated(1200)) as site:
        assert site.request("/health")[0] == 200  # the address is announced while the web process is starting
        page.goto(f"{site.url}/photos/")
        narrow_to(page, "Europe", "Italy", "Animals")
        page.locator(".tile").first.click()
        expect(page.locator(".about")).to_contain_text("Italy")

        page.goto(site.wait_for(r"one-time link: (\S+)"))
        page.get_by_label("Username").fill("owner")
        for label in ("Password:", "Password confirmation"):
            page.get_by_label(label).fill("a long enough phrase")
        page.get_by_role("button", name="Create account").click()

        def standing(*pair):
            relations = classtag.export("relations")
            return {(r["status"], r["shown"]) for r in relations if (r["child_label"], r["parent_label"]) == pair}

        page.goto(f"{site.url}/moderate/?kind=relation&facet=where")
        question = page.locator(".question h2:visible").inner_text()
        child, parent = re.fullmatch(r"Does (.+) belong under (.+)\?", question).groups()
        page.keyboard.press("r")
        expect(page.locator("#outcome")).to_contain_text(f"Rejected {child} under {parent}")
        assert standing(child, parent) == {("rejected", False)}

        page.get_by_role("link", name="Admin", exact=True).click()
        page.get_by_role("button", name="Start training").click()
        expect(page.locator("h1 .badge").first).to_have_text("done", timeout=PATIENCE)
        page.goto(f"{site.url}/moderate/?kind=relation&facet=where&text={child}")
        expect(page.locator("main")).not_to_contain_text(question)
        assert standing(child, parent) == {("rejected", False)}
