from types import SimpleNamespace

import pytest
from django.test import Client

from accounts import throttles
from pipeline.models import ApiToken, User
from tests.support import shown_secret

SETTINGS = "/api/admin/settings/"


def script(token):
    return Client(enforce_csrf_checks=True, REMOTE_ADDR="203.0.113.9", headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def token(client, admin):
    client.force_login(admin)
    return shown_secret(client.post("/accounts/profile/", {"name": "backups"}, follow=True))


def test_a_token_is_shown_once_and_stored_hashed(client, token):
    assert token not in str(ApiToken.objects.values().get())
    page = client.get("/accounts/profile/").text
    assert "backups" in page and token not in page


def test_a_token_acts_as_its_holder_with_no_csrf_token(token):
    assert script(token).patch(SETTINGS, {"train_every": 24}, "application/json").json()["train_every"] == 24
    User.objects.update(role="moderator")
    assert script(token).get(SETTINGS).status_code == 403
    User.objects.update(is_active=False)
    assert script(token).get(SETTINGS).status_code == 401


def test_a_session_still_needs_its_csrf_token(admin):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(admin)
    assert browser.patch(SETTINGS, {"public": True}, "application/json").status_code == 403


def test_outside_the_api_a_token_only_reads(client, token):
    client.logout()
    headers = {"Authorization": f"Token {token}"}
    assert client.get("/accounts/profile/", headers=headers).status_code == 200
    assert client.post("/accounts/profile/", {"name": "another"}, headers=headers).status_code == 302
    assert ApiToken.objects.count() == 1


def test_only_its_holder_revokes_a_token(client, token, moderator):
    url = f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/"
    other = Client()
    assert other.post(url).url.startswith("/accounts/sign-in/")
    other.force_login(moderator)
    assert other.post(url).status_code == 404
    assert client.get(url).status_code == 405
    assert [client.post(url).status_code for _ in range(2)] == [302, 404]
    assert script(token).get("/api/browse/").status_code == 401


def test_the_rate_limit_holds_for_a_minute_and_spares_this_machine(client, token, settings, monkeypatch):
    settings.API_RATE = 2
    monkeypatch.setattr(throttles, "time", SimpleNamespace(time=lambda: 15))
    replies = [script(token).get(SETTINGS) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert replies[-1]["Retry-After"] == "45"
    assert client.get(SETTINGS).status_code == 200
    monkeypatch.setattr(throttles, "time", SimpleNamespace(time=lambda: 60))
    assert script(token).get(SETTINGS).status_code == 200


def test_reloading_neither_shows_a_token_again_nor_makes_another(client, visitor):
    client.force_login(visitor)
    made = client.post("/accounts/profile/", {"name": "backups"}, follow=True)
    assert made.redirect_chain == [("/accounts/profile/", 302)]
    assert shown_secret(made) not in client.get("/accounts/profile/").text
    assert visitor.tokens.count() == 1
