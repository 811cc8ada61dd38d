from django.test import Client

from accounts.invitations import invite
from pipeline.models import ApiToken, Invitation, User
from tests.support import shown_secret

INVITATIONS = "/api/admin/invitations/"


def url_of(person):
    return f"/api/admin/people/{person.pk}/"


def test_an_invitations_link_is_given_once_and_can_be_withdrawn(api, birds):
    made = api.post(INVITATIONS, {"role": "moderator", "branches": ["Birds", "tag:bird"], "note": "a birder"}).json()
    assert (made["branches"], made["by"]) == (["tag:bird"], "admin")
    assert Client().get(made["link"]).status_code == 200
    assert api.get(INVITATIONS).json()["results"] == [made | {"link": None}]
    assert [api.delete(f"{INVITATIONS}{made['id']}/").status_code for _ in range(2)] == [204, 404]
    assert Client().get(made["link"]).status_code == 404


def test_a_branch_must_be_one_that_moderators_can_see(api, signed_in, birds):
    for role, branch in [("moderator", "fish"), ("moderator", "hideaway"), ("admin", "bird")]:
        assert list(api.post(INVITATIONS, {"role": role, "branches": [branch]}).json()) == ["branches"]
    assert "is called “fish”" in signed_in.post("/admin/people/", {"role": "moderator", "branches": "fish"}).text
    assert not Invitation.objects.exists()


def test_links_are_made_with_the_public_url(signed_in, settings):
    settings.SITE_URL = "https://photos.example.org"
    made = shown_secret(signed_in.post("/admin/people/", {"role": "visitor"}, follow=True))
    assert made.startswith("https://photos.example.org/accounts/join/")
    assert made not in signed_in.get("/admin/people/").text
    withdraw = f"/admin/invitations/{Invitation.objects.get().pk}/withdraw/"
    assert [signed_in.post(withdraw).status_code for _ in range(2)] == [302, 404]


def test_limits_are_set_kept_and_dropped_with_the_role(api, signed_in, moderator, birds):
    signed_in.post(f"/admin/people/{moderator.pk}/", {"role": "moderator", "branches": "heron", "is_active": "true"})
    assert "moderator of Heron" in signed_in.get("/admin/people/").text
    assert api.patch(url_of(moderator), {"is_active": True}).json()["branches"] == ["tag:heron"]
    assert api.patch(url_of(moderator), {"role": "admin"}).json()["branches"] == []


def test_the_last_admin_stays(api, signed_in, admin, moderator):
    for change in ({"role": "visitor"}, {"is_active": False}):
        assert api.patch(url_of(admin), change).status_code == 400
    assert "needs an admin" in signed_in.post(f"/admin/people/{admin.pk}/", {"role": "admin"}).text
    api.patch(url_of(moderator), {"role": "admin"})
    assert signed_in.post(f"/admin/people/{admin.pk}/", {"role": "visitor", "is_active": "true"}).url == "/"
    assert list(User.admins()) == [moderator]


def test_suspending_ends_sessions_and_voids_their_invitations(api):
    other, browser = User.objects.create_user("other", role="admin"), Client()
    browser.force_login(other)
    _, path = invite("admin", by=other)
    api.patch(url_of(other), {"is_active": False})
    assert (browser.get("/admin/").status_code, browser.get(path).status_code) == (302, 404)
    assert api.post(f"{url_of(other)}reset-link/").status_code == 409


def test_an_admin_makes_a_link_that_resets_a_password(api, signed_in, moderator):
    link = api.post(f"{url_of(moderator)}reset-link/").json()["link"]
    assert "Set the password of moderator" in Client().get(link, follow=True).text
    assert "/accounts/reset/" in signed_in.post(f"/admin/people/{moderator.pk}/reset-link/", follow=True).text


def test_nothing_from_before_a_suspension_works_after_it(api, moderator):
    browser, (_, token) = Client(), ApiToken.issue(user=moderator, name="script")
    browser.force_login(moderator)
    link = api.post(f"{url_of(moderator)}reset-link/").json()["link"]
    for active in (False, True):
        api.patch(url_of(moderator), {"is_active": active})
        assert Client().get(link, follow=True).status_code == 404
    assert browser.get("/accounts/profile/").status_code == 302
    assert Client().get("/api/browse/", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert browser.login(username="moderator", password="moderator-password")
    assert browser.get("/accounts/profile/").status_code == 200
