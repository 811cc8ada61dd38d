import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.addresses import remember_address
from accounts.invitations import first_admin_path, invite
from pipeline.core.categories import Category
from pipeline.models import Invitation, User
from tests.libraries import vocabulary_of

pytestmark = pytest.mark.django_db


def join(path, name, password="a long enough phrase", client=None, **more):
    fields = {"username": name, "password1": password, "password2": password, **more}
    return (client or Client()).post(path, fields, REMOTE_ADDR="203.0.113.9").status_code


def test_the_first_admins_link_works_until_there_is_an_admin(client):
    first, second = first_admin_path(), first_admin_path()
    assert client.get(first).status_code == 200
    assert join(first, "owner", client=client) == 302
    assert client.get("/admin/").status_code == 200
    assert join(first, "late") == join(second, "late") == 404
    assert first_admin_path() is None


@pytest.mark.parametrize("role", User.Role.values)
def test_an_invitation_makes_one_account_with_its_role(role):
    invitation, path = invite(role)
    assert invitation.digest not in path
    assert join(path, "one", role="admin") == 302
    assert join(path, "two") == 404
    assert list(User.objects.values_list("username", "role")) == [("one", role)]


def test_a_refused_form_does_not_spend_the_link(moderator):
    _, path = invite("visitor")
    assert join(path, "new", "password") == join(path, "Moderator") == join(path, "") == 200
    assert Client().put(path).status_code == 405
    assert join(path, "new") == 302


def test_an_expired_or_made_up_link_is_refused():
    _, path = invite("admin")
    Invitation.objects.update(expires_at=timezone.now())
    assert join(path, "late") == join("/accounts/join/guess/", "late") == 404


def test_the_command_prints_a_link_for_a_moderator_of_branches(library, capsys, client):
    library([["bird", "heron"]], vocabulary_of({Category.ANIMAL: ["bird > heron"]}))
    remember_address("http://localhost:8123/")
    call_command("invite", "moderator", "--branch", "Birds")
    link = capsys.readouterr().out.strip()
    assert link.startswith("http://localhost:8123/accounts/join/")
    assert join(link, "birder", client=client) == 302
    assert User.objects.get().branches == ["tag:bird"]
    assert "You moderate Bird." in client.get("/accounts/profile/").text
    with pytest.raises(CommandError, match="fish"):
        call_command("invite", "moderator", "--branch", "fish")
    with pytest.raises(CommandError, match="Only a moderator"):
        call_command("invite", "admin", "--branch", "bird")


def test_djangos_createsuperuser_makes_an_admin_who_can_be_demoted():
    call_command("createsuperuser", "--noinput", "--username", "ada", "--email", "ada@example.org")
    ada = User.objects.get()
    assert ada.is_admin
    ada.role = User.Role.VISITOR
    ada.save()
    assert not User.admins().exists()
