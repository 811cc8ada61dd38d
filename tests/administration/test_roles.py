"""Every admin URL, found from the URL table so that none can be forgotten, against every role and method."""

import pytest
from django.urls import get_resolver, reverse

METHODS = {"get", "post", "put", "patch", "delete"}
PAGES, BUTTONS = {"get", "post"}, {"post"}
ALLOWED = {
    **dict.fromkeys(["runs", "settings", "exports", "imports", "photo", "people", "person"], PAGES),
    **dict.fromkeys(["run", "progress", "api-source-list", "api-person-list", "api-run-detail"], frozenset({"get"})),
    **dict.fromkeys(["cancel", "repeat", "restore", "reimport", "remove_source", "reset_link", "withdraw"], BUTTONS),
    **dict.fromkeys(["api-run-cancel", "api-run-repeat", "api-run-restore", "api-import-list"], BUTTONS),
    **dict.fromkeys(["preview", "api-source-reimport", "api-person-reset-link"], BUTTONS),
    **dict.fromkeys(["edit_many", "still_selected", "complete", "undo", "api-change-undo"], BUTTONS),
    **dict.fromkeys(["history", "api-change-detail", "api-photo-removed"], frozenset({"get"})),
    **dict.fromkeys(["removed", "api-change-list"], PAGES),
    **dict.fromkeys(["pictures", "api-run-pictures"], BUTTONS),
    "seen": PAGES,
    "api-run-list": {"get", "post"},
    "translation": BUTTONS,
    "api-source-detail": {"get", "delete"},
    "api-photo-detail": {"get", "patch", "delete"},
    "api-person-detail": {"get", "patch"},
    "api-invitation-list": {"get", "post"},
    "api-invitation-detail": {"delete"},
    "api-settings": {"get", "patch"},
}


def urls(pk=1):
    table = get_resolver().namespace_dict["administration"][1].reverse_dict
    takes_pk = {name: bool(table[name][0][0][1]) for name in table if isinstance(name, str)}
    return {name: reverse(f"administration:{name}", args=[pk] * takes) for name, takes in takes_pk.items()}


def test_anonymous_visitors_are_asked_to_sign_in(client, db):
    for name, url in urls().items():
        for method in METHODS:
            reply = getattr(client, method)(url)
            assert reply.status_code == 401 if name.startswith("api-") else reply.url.startswith("/accounts/sign-in/")


@pytest.mark.parametrize("role", ["visitor", "moderator"])
def test_other_roles_are_refused(client, request, role):
    client.force_login(request.getfixturevalue(role))
    for url in urls().values():
        assert {getattr(client, method)(url).status_code for method in METHODS} == {403}, url


def test_admins_are_refused_only_the_wrong_methods(signed_in):
    for name, url in urls().items():
        answered = {method for method in METHODS if getattr(signed_in, method)(url).status_code not in (403, 405)}
        assert answered == ALLOWED[name], name


@pytest.mark.parametrize("pk", [999, 10**30])
def test_what_does_not_exist_is_not_found(signed_in, pk):
    for name, url in urls(pk).items():
        if str(pk) in url:
            assert {getattr(signed_in, method)(url).status_code for method in ALLOWED[name]} == {404}, name
