import pytest
from django.core.management import call_command

from pipeline.library.editing import undo
from pipeline.models import Change, Photo, Run, SiteSettings
from pipeline.runs import queue
from pipeline.runs.execute import run_queued
from tests.sight.painting import key_of, names, photo, under
from tests.support import share_session

SLEEPING = "sleeping dog"


@pytest.fixture
def site(add):
    add(
        photo("tagged", {"dog": 0.15, SLEEPING: 0.13}, "Dog", taken="2020", style=1),
        photo("asleep", {"dog": 0.15, SLEEPING: 0.18}, taken="2021", style=1),
        photo("secret", {"dog": 0.15, SLEEPING: 0.2}, private=True, style=1),
        photo("zebra", "zebra", taken="2021"),
        photo("other zebra", "zebra"),
    )
    call_command("train", "--pictures")


@pytest.fixture
def signed_in(client, admin):
    client.force_login(admin)
    return client


def found(client, **query):
    return [one["key"] for one in client.get("/api/browse/", query).json()["photos"]]


def judge(client, verdict, term, *photos):
    sent = {"verdict": verdict, "term": term, "photos": list(map(key_of, photos))}
    return client.post("/admin/seen/", sent, follow=True).text


def test_a_description_finds_the_best_first_within_the_filters(site, client):
    assert found(client, looks=SLEEPING) == found(client, q=f'looks:"{SLEEPING}"') == ["asleep", "tagged"]
    assert found(client, looks=SLEEPING, to="2020") == ["tagged"]
    assert sorted(found(client, q=f'-looks:"{SLEEPING}"')) == ["other zebra", "zebra"]
    page = client.get("/photos/", {"looks": SLEEPING}).text
    assert f"Looks like “{SLEEPING}”" in page and "Found by how the pictures look" in page


def test_words_that_find_nothing_are_tried_as_a_description_unless_they_are_quoted(site, client):
    assert found(client, q=SLEEPING) == ["asleep", "tagged"]
    assert found(client, q='"sleeping" dog') == found(client, q="sleeping dog 2021") == []
    offered = client.get("/api/browse/suggestions/", {"typed": SLEEPING}).json()["looks"]
    assert offered["count"] == client.get(offered["url"]).json()["count"] == 2


def test_a_name_or_a_slip_is_only_offered_as_a_description(add, client):
    add(photo("first", {"paris": 0.15, "xyzzy": 0.15, "gazebo": 0.15}))
    call_command("train", "--pictures")
    assert found(client, q="gazebo") == ["first"]
    for word in ("paris", "xyzzy"):
        assert found(client, q=word) == [] and f"Looks like “{word}”" in client.get("/photos/", {"q": word}).text


def test_descriptions_are_refused_when_it_is_off_and_past_the_limit(site, client):
    assert "at most 3 descriptions" in client.get("/api/browse/", {"looks": list("abcd")}).text
    call_command("train", "--no-pictures")
    reply = client.get("/api/browse/", {"looks": SLEEPING})
    assert reply.status_code == 400 and "does not search by description" in reply.text
    assert found(client, q=SLEEPING) == []


def test_what_was_seen_is_shown_as_seen_and_can_be_left_out(site, client):
    page = client.get("/photos/", {"q": "animals"}).text
    assert "3 photos are here for what was seen" in page and "seen=no" in page and "Review them" not in page
    assert found(client, q="animals", seen="no") == ["tagged"]
    assert client.get("/api/browse/", {"filter": '{"none":[{"seen":"no"}]}'}).status_code == 400
    detail = client.get(f"/api/photos/{key_of('zebra')}/").json()
    assert detail["photo"]["tags"] == detail["concepts"]["what"] == [] and detail["photo"]["name"] == "Seen: Zebra"
    assert [[crumb["label"] for crumb in path] for path in detail["concepts"]["seen"]] == [
        ["Animals", "Mammals", "Zebra"]
    ]
    concepts = client.get(f"/api/photos/{key_of('tagged')}/").json()["concepts"]
    assert [path[-1]["label"] for path in concepts["what"]] == ["Dogs"]
    assert not {"Dogs", "Mammals", "Animals"} & {path[-1]["label"] for path in concepts["seen"]}
    # Training had left Mammals out, as it held only the dog.
    assert found(client, q="mammals", seen="no") == ["tagged"] and len(found(client, q="mammals")) == 4


def test_similar_photos_go_by_look_and_are_never_private(site, client):
    similar = client.get(f"/api/photos/{key_of('asleep')}/").json()["similar"]
    assert similar[0]["key"] == "tagged" and "secret" not in [one["key"] for one in similar]


def test_accepting_gives_the_librarys_own_tag_once_and_can_be_undone(site, signed_in):
    review = signed_in.get("/admin/seen/", {"term": "wn:dogs"})
    assert sorted(names(tile.id for tile in review.context["tiles"])) == ["asleep", "secret"]
    assert "Tagged 1 photo “Dog”" in judge(signed_in, "accept", "wn:dogs", "asleep", "zebra")
    assert "already" in judge(signed_in, "accept", "wn:dogs", "asleep")
    assert Photo.objects.get(key="asleep").tag_list == ["Dog"] and not Photo.objects.get(key="zebra").tags
    undo(Change.objects.latest("pk"))
    assert not Photo.objects.get(key="asleep").tags and under("wn:dogs") == ["asleep", "tagged"]


def test_a_photo_accepted_under_a_new_concept_stays_in_that_concept(site, signed_in):
    judge(signed_in, "accept", "seen:zebra", "zebra")
    for _ in range(2):  # before and after a training
        assert found(signed_in, q="zebra", seen="no") == ["zebra"]
        assert under("seen:zebra") == under("tag:zebra") == ["other zebra", "zebra"]
        call_command("train")


def test_rejecting_holds_and_cannot_then_be_accepted(site, signed_in):
    assert "Took 1 photo out of Zebra" in judge(signed_in, "reject", "seen:zebra", "zebra")
    assert "already" in judge(signed_in, "accept", "seen:zebra", "zebra")
    assert "Tick at least one" in judge(signed_in, "reject", "seen:zebra")
    call_command("train")
    assert "zebra" not in under("seen:zebra")


def test_an_admin_is_offered_one_button_once_there_are_pictures(add, signed_in, monkeypatch):
    monkeypatch.setattr(queue, "wake_worker", lambda: None)
    assert "Look at the pictures" not in signed_in.get("/admin/").text
    add(photo("zebra", "zebra"))
    assert all("Look at the pictures" in signed_in.get(path).text for path in ("/", "/admin/"))
    for choice, seen in [("yes", ["zebra"]), ("no", [])]:
        queue.worker_pulse().touch()
        reply = signed_in.post("/admin/pictures/", {"on": choice})
        run_queued()
        assert Run.objects.first().status == "done" and signed_in.get(reply.url).status_code == 200
        assert under("seen:zebra") == seen and SiteSettings.load().pictures == bool(seen)
    assert "Look at the pictures" not in signed_in.get("/").text


def test_a_screenful_is_accepted_in_the_browser(site, signed_in, live_server, page, slow_scripts):
    share_session(signed_in, page, live_server)
    page.goto(f"{live_server.url}/photos/?q=zebra")
    page.get_by_role("link", name="Review them").click()
    page.get_by_label("Tick all").check()
    page.get_by_role("button", name="Accept as “zebra”").click()
    page.get_by_text("Tagged 2 photos “zebra”.").wait_for()
    page.goto(f"{live_server.url}/photos/?q=dog#photo-{key_of('asleep')}")
    page.get_by_role("button", name="Reject").first.click()
    page.get_by_text("Took 1 photo out of").wait_for()
