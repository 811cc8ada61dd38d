import json

import pytest
from playwright.sync_api import expect

from accounts.invitations import first_admin_path
from pipeline.models import Decision, Photo, Run, User
from pipeline.runs.execute import run_now
from tests.browse.pages import violations

PASSWORD = "a long enough phrase"


def test_a_new_owner_joins_imports_trains_and_invites(page, live_server, work, tmp_path):
    page.goto(live_server.url + first_admin_path())
    assert violations(page) == []
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password:").fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Admin", exact=True).click()

    page.get_by_role("link", name="Import", exact=True).click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Choose files")
    (tmp_path / "trip.jsonl").write_text(json.dumps({"id": "1", "tags": ["heron"]}) + "\nnonsense\n")
    page.get_by_label("Upload files").set_input_files(tmp_path / "trip.jsonl")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("waiting for its turn")).to_be_visible()
    work()
    expect(page.get_by_role("heading", name="1 added, 1 skipped")).to_be_visible()
    assert violations(page) == []

    page.get_by_role("link", name="Runs").click()
    page.get_by_role("button", name="Start training").click()
    assert violations(page) == []
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_text("waiting for its turn")).to_be_visible()
    work()
    expect(page.get_by_role("heading", name="Coverage against WordNet")).to_be_visible()

    page.get_by_role("link", name="People").click()
    page.get_by_role("button", name="Make a link").click()
    assert violations(page) == []
    page.goto(page.get_by_label("Copy it now").input_value())
    expect(page.get_by_text("the role of moderator")).to_be_visible()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_every_page_is_accessible_and_fits(page, live_server, admin, birds, scheme, width):
    Decision.objects.create(by=admin, verdict="correct", confidence=0.7, rulings=[])
    run = run_now(Run.Kind.TRAIN)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{live_server.url}/admin/")
    assert violations(page) == []
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("admin-password")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{live_server.url}/admin/")
    rows = [f"runs/{run.pk}/", f"people/{User.objects.get().pk}/", f"photos/{Photo.objects.earliest('pk').pk}/"]
    for path in ["/accounts/profile/", *(f"/admin/{path}" for path in ["", "import/", "settings/", *rows])]:
        page.goto(live_server.url + path)
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
