import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from accounts import attempts
from pipeline.models import SignInAttempt

URL = "/accounts/sign-in/"
SIGNED_IN, WRONG, LIMITED = 302, 200, 429


def attempt(password="admin-password", name="admin", address="203.0.113.9", client=None):
    reply = (client or Client()).post(URL, {"username": name, "password": password}, REMOTE_ADDR=address)
    return reply.status_code


def use_up_the_limit_for_the_name():
    for number in range(attempts.FOR_A_NAME):
        assert attempt("guess", address=f"198.51.100.{number}") == WRONG
    assert attempt() == LIMITED


def test_signing_in_and_out(client, admin):
    credentials = {"username": "admin", "password": "admin-password"}
    assert client.post(URL, credentials | {"next": "https://example.org/"}).url == "/"
    assert client.post(URL, credentials | {"next": "/admin/"}).url == "/admin/"
    assert client.get("/accounts/sign-out/").status_code == 405
    assert [client.post("/accounts/sign-out/").status_code for _ in range(2)] == [302, 302]
    assert client.get("/accounts/profile/").status_code == 302


def test_successes_are_not_counted(admin):
    assert {attempt() for _ in range(attempts.BY_CLIENT_FOR_A_NAME + 1)} == {SIGNED_IN}


def test_guessing_stops_that_address_for_a_while_and_no_other(admin):
    assert {attempt("guess") for _ in range(attempts.BY_CLIENT_FOR_A_NAME)} == {WRONG}
    assert attempt() == LIMITED
    assert attempt(address="203.0.113.10") == SIGNED_IN
    SignInAttempt.objects.update(at=F("at") - attempts.WINDOW)
    assert attempt() == SIGNED_IN


def test_one_address_cannot_try_many_names(admin):
    assert {attempt("guess", name=f"name{number}") for number in range(attempts.BY_ADDRESS)} == {WRONG}
    assert attempt() == LIMITED


def test_strangers_cannot_lock_out_a_browser_that_has_signed_in_before(client, admin, moderator):
    other = Client()
    assert attempt(client=client) == attempt("moderator-password", "moderator", client=other) == SIGNED_IN
    use_up_the_limit_for_the_name()
    assert attempt(client=client) == SIGNED_IN
    assert attempt(client=other) == LIMITED


def test_the_command_line_resets_a_password_once_and_past_any_limit(client, admin, capsys):
    use_up_the_limit_for_the_name()
    call_command("password", "admin")
    link = capsys.readouterr().out.strip()
    new = "a fresh and long one"
    client.post(client.get(link).url, {"new_password1": new, "new_password2": new})
    assert client.get("/admin/").status_code == 200
    assert attempt(new, client=client) == SIGNED_IN
    assert Client().get(link).status_code == 404


def test_resetting_for_an_unknown_name_lists_the_admins(admin):
    with pytest.raises(CommandError, match="The admins are: admin"):
        call_command("password", "root")


def test_changing_a_password_needs_the_old_one(client, admin):
    client.force_login(admin)
    new = {"new_password1": "a fresh and long one", "new_password2": "a fresh and long one"}
    assert client.post("/accounts/password/", new | {"old_password": "guess"}).status_code == 200
    assert client.post("/accounts/password/", new | {"old_password": "admin-password"}).status_code == 302
    assert attempt("a fresh and long one") == SIGNED_IN
