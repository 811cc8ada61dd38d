import pytest

from pipeline.core.categories import Facet
from pipeline.models import Decision, Photo
from tests.moderation.atlas import Hands, path, relation

QUESTION = relation("bird > kestrel")
FAMILY = {"parent": "tag:bird", "facet": "what"}
RENAME = {"action": "rename", "term": "tag:bird", "label": "Birds"}
ENDPOINTS = [
    ("get", "/moderate/", {}, 200),
    ("get", "/moderate/parents/", QUESTION, 200),
    ("get", "/moderate/children/", FAMILY, 200),
    ("get", "/moderate/tree/", {"find": "her"}, 200),
    ("get", "/moderate/tree/", {"term": "tag:heron", "find": "bird"}, 200),
    ("get", "/moderate/photos/", {"term": "tag:moose"}, 200),
    ("post", "/moderate/photos/", {"kind": "sense", "term": "tag:dog", "verdict": "checked", "photos": "1"}, 302),
    ("post", "/moderate/unfile/", {"term": "tag:dog", "photos": "1"}, 302),
    ("post", "/moderate/skip/", QUESTION, 302),
    ("post", "/moderate/unskip/", {}, 302),
    ("post", "/moderate/back/", {"step": "Decision-0"}, 302),
    ("post", "/moderate/answer/", QUESTION | {"verdict": "correct"}, 302),
    ("post", "/moderate/children/", FAMILY | {"correct": "tag:heron"}, 302),
    ("post", "/moderate/edit/", RENAME, 302),
    ("get", "/moderate/history/", {}, 200),
    ("post", "/moderate/undo/", {"person": "{me}"}, 302),
    ("get", "/api/moderation/queue/", {}, 200),
    ("get", "/api/moderation/tree/", {}, 200),
    ("get", "/api/moderation/concept/", {"term": "tag:bird"}, 200),
    ("get", "/api/moderation/decisions/", {}, 200),
    ("post", "/api/moderation/skips/", QUESTION, 204),
    ("delete", "/api/moderation/skips/", {}, 204),
    ("post", "/api/moderation/answers/", QUESTION | {"verdict": "correct"}, 201),
    ("post", "/api/moderation/children/", FAMILY, 200),
    ("post", "/api/moderation/edits/preview/", RENAME, 200),
    ("post", "/api/moderation/edits/", RENAME, 201),
    ("post", "/api/moderation/undo/", {"person": "{me}"}, 200),
]


@pytest.mark.parametrize("role", ["anonymous", "visitor", "moderator", "admin"])
def test_every_endpoint_against_every_role(client, served, request, role):
    if role != "anonymous":
        client.force_login(request.getfixturevalue(role))
    for method, url, fields, success in ENDPOINTS:
        response = getattr(client, method)(url, {name: value.format(me=role) for name, value in fields.items()})
        refusals = {"anonymous": 401 if url.startswith("/api/") else 302, "visitor": 403}
        assert response.status_code == refusals.get(role, success), url
        assert ("sign-in" in response.get("Location", "")) == (role == "anonymous" and response.status_code == 302)
    assert Decision.objects.exists() == (role in ("moderator", "admin"))


def test_every_endpoint_against_the_wrong_method(client, served, moderator):
    client.force_login(moderator)
    for url in {url for _, url, _, _ in ENDPOINTS} | {"/report/", "/api/reports/"}:
        allowed = {method for method, listed, _, _ in ENDPOINTS if listed == url} or {"post"}
        for method in {"get", "post", "put", "delete"} - allowed:
            assert getattr(client, method)(url).status_code == 405, (method, url)


def test_a_branchs_moderator_is_asked_about_it_alone(birder):
    assert set(birder.queue()) == {"bird > kestrel", "bird > heron", "bird > oiseau"}
    assert birder.queue(branch="tag:usa") == []
    assert birder.answer("bird > kestrel", "correct").status_code == 201
    assert birder.edit("move", "kestrel", "heron").status_code == 201
    assert birder.undo(birder.answer("bird > oiseau", "noise")).status_code == 200
    assert path("kestrel", Facet.WHAT) == "Bird > Heron"


def test_a_branchs_moderator_changes_nothing_outside_it(birder, hands):
    theirs = hands.answer("alaska > moose", "noise")
    attempts = [
        birder.answer("dog > poodle", "noise"),
        birder.answer("bird > poodle", "correct"),
        birder.answer("bird > heron", "inverted"),
        birder.answer("bird > kestrel", "inverted"),
        birder.answer("bird > heron", "move", parent="tag:dog"),
        birder.edit("move", "poodle", "bird"),
        birder.edit("merge", "heron", "dog"),
        birder.edit("hide", "dog"),
        birder.edit("add", "dog", label="Hounds"),
        birder.post("edits", action="add", label="Fish", category="animal"),
        birder.post("children", parent="tag:dog", facet="what", wrong=["tag:poodle"]),
        birder.undo(theirs),
    ]
    assert [attempt.status_code for attempt in attempts] == [403] * len(attempts)


def test_a_branch_that_has_vanished_gives_no_rights(served, moderator):
    moderator.branches = ["tag:gone"]
    moderator.save()
    assert (Hands(moderator).queue(), Hands(moderator).edit("hide", "dog").status_code) == ([], 403)


def test_nothing_of_a_private_photo_reaches_a_moderator(hands, boss):
    secret = Photo.objects.get(private=True)
    assert "hideout > portland" in boss.queue()
    assert boss.cards(text="moose")[0]["both"]["photos"] == 21
    decided = boss.answer("california > hideout", "correct")
    boss.client.post("/api/reports/", {"term": "tag:hideout", "text": "The hideout is wrong"})

    [card] = hands.cards(text="moose")
    assert (card["both"]["photos"], card["both"]["owners"]) == (20, 3)
    assert secret.pk not in card["both"]["samples"]
    for method, url, fields, _ in ENDPOINTS:
        if method == "get":
            for query in (fields, fields | {"term": "tag:california", "find": "hid", "limit": 100}):
                content = hands.client.get(url, query).content.lower()
                assert not any(word in content for word in (b"hideout", b"secret den", b"recluse")), url
    assert hands.undo(decided).json() == hands.post("undo", decisions=[999]).json()


def test_a_private_tag_is_refused_like_one_that_does_not_exist(hands):
    def attempts(tag):
        replies = [
            hands.answer(f"california > {tag}", "correct"),
            hands.post("skips", **relation(f"california > {tag}")),
            hands.edit("move", "moose", tag),
            hands.edit("split", "portland", tag),
            hands.get("concept", term=f"tag:{tag}"),
            hands.get("queue", branch=f"tag:{tag}"),
            hands.get("decisions", term=f"tag:{tag}"),
            hands.client.post("/api/reports/", {"term": f"tag:{tag}", "text": "Wrong"}),
        ]
        return [(reply.status_code, reply.json()) for reply in replies]

    assert attempts("hideout") == attempts("nonesuch")
