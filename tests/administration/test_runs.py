import re
from datetime import timedelta

import pytest
from django.utils import timezone

from pipeline.library.run_lock import turn
from pipeline.library.serving import current
from pipeline.models import Decision, Run, SiteSettings

RUNS = "/api/admin/runs/"


def trained(api, work, **options):
    started = api.post(RUNS, options)
    assert started.status_code == 202, started.json()
    work()
    run = api.get(started["Location"]).json()
    assert run["status"] == "done", run["log"]
    return run


def test_a_training_is_started_once_however_often_it_is_asked_for(api, work):
    first, second = (api.post(RUNS, {"method": "paper", "t": 0.7}).json() for _ in range(2))
    assert first == second
    assert (first["status"], first["by"], first["options"]["t"]) == ("queued", "admin", 0.7)
    assert [run["id"] for run in api.get(RUNS).json()["results"]] == [first["id"]]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("method", "magic"),
        ("t", 0),
        ("t", "nan"),
        ("min_photos", 0),
        ("min_owners", 10**20),
        ("setting", "both"),
        ("wikipedia", ["relative.xml"]),
        ("wikipedia", ["/no/such/dump*"]),
    ],
)
def test_a_bad_choice_is_named(api, signed_in, work, field, value):
    assert list(api.post(RUNS, {field: value}).json()) == [field]
    assert 'aria-invalid="true"' in signed_in.post("/admin/", {field: value}).text
    assert not Run.objects.exists()


def test_the_form_leaves_empty_thresholds_automatic_and_finds_dumps(signed_in, work, tmp_path):
    dumps = [tmp_path / "a.xml.bz2", tmp_path / "b.xml.bz2"]
    for dump in dumps:
        dump.touch()
    fields = {"method": "best", "t": "", "min_photos": "3", "wikipedia": f"{tmp_path}/*.bz2\r\n\r\n"}
    signed_in.post("/admin/", fields | {"setting": "precision"})
    options = Run.objects.get().options
    assert (options["t"], options["min_photos"], options["setting"]) == (None, 3, "precision")
    assert options["wikipedia"] == list(map(str, dumps))


def test_with_no_worker_a_run_says_so_and_can_be_started_again(api, signed_in, request):
    assert "No worker is running" in signed_in.get("/admin/").text
    run = api.post(RUNS, {"method": "paper"}).json()
    assert run["status"] == "failed" and "No worker" in run["error"]
    request.getfixturevalue("work")
    assert "No worker is running, so" not in signed_in.post(f"/admin/runs/{run['id']}/repeat/", follow=True).text
    again = api.get(RUNS).json()["results"][0]
    assert (again["status"], again["options"]) == ("queued", run["options"])
    assert api.post(f"{RUNS}{again['id']}/repeat/").status_code == 409


def test_a_running_run_shows_its_stage_time_left_and_log_until_it_is_killed(api, signed_in):
    now = timezone.now()
    with turn():
        state = {"stage": "Classifying", "progress": 0.25, "log": "<b>12 photos", "heartbeat_at": now}
        run = Run.objects.create(kind="train", status="running", started_at=now - timedelta(seconds=30), **state)
        fragment = signed_in.get(f"/admin/runs/{run.pk}/progress/").text
        assert all(text in fragment for text in ("Classifying", "25%", "1 min 30 s left", "&lt;b&gt;12 photos"))
        assert api.post(f"{RUNS}{run.pk}/cancel/").json()["cancel_requested"]
    assert signed_in.get(f"/admin/runs/{run.pk}/progress/")["HX-Refresh"] == "true"
    assert "it was killed" in signed_in.get(f"/admin/runs/{run.pk}/").text


def test_cancelling_twice_is_harmless_and_an_ended_run_is_refused(api, signed_in, work, birds):
    run = api.post(RUNS).json()
    assert [api.post(f"{RUNS}{run['id']}/cancel/").json()["status"] for _ in range(2)] == ["cancelled"] * 2
    work()
    assert SiteSettings.load().snapshot == birds.site.snapshot
    ended = Run.objects.get(status="done")
    assert api.post(f"{RUNS}{ended.pk}/cancel/").status_code == 409
    assert "already ended" in signed_in.post(f"/admin/runs/{ended.pk}/cancel/", follow=True).text


def test_restoring_serves_the_earlier_training_with_later_decisions(api, signed_in, admin, work, birds):
    earlier, later = trained(api, work, method="paper"), trained(api, work)
    with SiteSettings.changing_rulings():
        Decision.objects.create(by=admin, rulings=[{"action": "rename", "term": "tag:gull", "label": "Seagull"}])
    assert current().site.vocabulary == Run.objects.get(pk=later["id"]).vocabulary
    assert f"/admin/runs/{earlier['id']}/restore/" in signed_in.get("/admin/").text
    signed_in.post(f"/admin/runs/{earlier['id']}/restore/")
    restoring = api.post(f"{RUNS}{earlier['id']}/restore/").json()
    assert Run.objects.filter(kind="restore").count() == 1
    work()
    assert current().site.vocabulary == Run.objects.get(pk=earlier["id"]).vocabulary
    assert current().tree.catalogue(admin=False).concept("tag:gull").label == "Seagull"
    assert api.post(f"{RUNS}{restoring['id']}/restore/").status_code == 409


def test_an_empty_library_has_a_report_too(api, signed_in, work):
    run = trained(api, work)
    assert run["report"]["photos"] == 0
    assert "Coverage against WordNet" in signed_in.get(f"/admin/runs/{run['id']}/").text


def test_settings_change_only_what_is_sent(api, signed_in, birds):
    url = "/api/admin/settings/"
    assert api.patch(url, {"public": True, "snapshot": "other"}).json()["public"]
    assert list(api.patch(url, {"train_every": -1}).json()) == ["train_every"]
    assert api.patch(url, {}).json()["public"]
    signed_in.post("/admin/settings/", {"approved_only": "true", "train_every": "24"})
    site = SiteSettings.load()
    assert (site.public, site.approved_only, site.train_every, site.snapshot) == (False, True, 24, birds.site.snapshot)


def test_the_schedule_says_when_it_is_next_due(api, signed_in, birds):
    assert "None is scheduled" in signed_in.get("/admin/").text
    Run.objects.create(kind=Run.Kind.TRAIN, status=Run.Status.DONE)
    Run.objects.update(created_at="2030-03-01T10:00:00Z")
    assert api.patch("/api/admin/settings/", {"train_every": 36}).json()["next_training"] == "2030-03-02T22:00:00Z"
    assert re.search(r"due on [^<]*2030 at 22:00 UTC", signed_in.get("/admin/").text)


def test_the_heading_follows_a_run_from_queued_to_running(signed_in, work):
    with turn():
        run = Run.objects.create(kind=Run.Kind.TRAIN, status=Run.Status.RUNNING)
        polled = signed_in.get(f"/admin/runs/{run.pk}/progress/").text
    assert re.search(rf'id="status-{run.pk}" hx-swap-oob="true"[^>]*>running<', polled)


def test_the_button_for_translation_starts_a_training_with_it(signed_in, work):
    assert signed_in.post("/admin/translation/", {"on": "yes"}).url == f"/admin/runs/{Run.objects.get().pk}/"
    assert Run.objects.get().options["translate"] is True
