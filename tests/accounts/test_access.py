import os
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

from accounts.addresses import allowed_hosts, client_address, site_origin
from pipeline.models import SiteSettings
from pipeline.runs import queue
from tests.support import ROOT

pytestmark = pytest.mark.django_db
STRANGER = {"REMOTE_ADDR": "203.0.113.9"}


def is_let_in(client, **request):
    page, api = client.get("/?q=1", **request), client.get("/api/browse/", **request)
    if page.status_code == 302:
        assert page.url == "/accounts/sign-in/?next=/%3Fq%3D1"
        assert (api.status_code, api["WWW-Authenticate"]) == (401, "Bearer")
        return False
    assert (page.status_code, api.status_code) == (200, 200)
    return True


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_on_loopback_the_owner_needs_no_sign_in(client, address):
    assert is_let_in(client, REMOTE_ADDR=address)


@pytest.mark.parametrize(
    "relayed",
    [
        STRANGER,
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_FORWARDED": "for=203.0.113.9"},
        {"HTTP_X_REAL_IP": "203.0.113.9"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
    ],
)
def test_a_request_from_elsewhere_is_not_local(client, relayed):
    assert not is_let_in(client, **relayed)


@pytest.mark.parametrize(("name", "value"), [("LISTEN_HOST", "0.0.0.0"), ("SITE_URL", "http://photos.example.org")])
def test_a_site_that_others_can_reach_asks_everyone_to_sign_in(client, settings, visitor, name, value):
    setattr(settings, name, value)
    assert not is_let_in(client)
    client.force_login(visitor)
    assert is_let_in(client, **STRANGER)


def test_a_library_is_declared_public_by_its_admin_or_by_the_environment(client, settings):
    SiteSettings.objects.update_or_create(pk=1, defaults={"public": True})
    assert is_let_in(client, **STRANGER)
    SiteSettings.objects.update(public=False)
    assert not is_let_in(client, **STRANGER)
    settings.PUBLIC = True
    assert is_let_in(client, **STRANGER)


def test_htmx_is_sent_to_the_whole_sign_in_page(client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/admin/"}
    assert client.get("/fragment/", headers=headers, **STRANGER)["HX-Redirect"] == "/accounts/sign-in/?next=/admin/"


@pytest.mark.parametrize(
    ("listening", "url", "host", "answered"),
    [
        ("127.0.0.1", "", "localhost:8000", True),
        ("::1", "", "[::1]:8000", True),
        ("127.0.0.1", "", "rebound.example.org", False),
        ("0.0.0.0", "", "nas.local:8000", True),
        ("0.0.0.0", "https://photos.example.org", "photos.example.org", True),
        ("0.0.0.0", "https://photos.example.org", "other.example.org", False),
    ],
)
def test_which_names_are_answered(client, settings, listening, url, host, answered):
    settings.ALLOWED_HOSTS = allowed_hosts(listening, url)
    reply = client.get("/health", headers={"Host": host})
    assert reply.status_code == (200 if answered else 400)
    assert answered or "CLASSTAG_URL" in reply.text


def test_the_public_url_is_an_origin():
    assert site_origin("HTTPS://Photos.example.org:443/") == "https://photos.example.org"
    for url in ("photos.example.org", "https://example.org/photos", "ftp://example.org", "https://example.org:x"):
        with pytest.raises(ImproperlyConfigured, match="CLASSTAG_URL"):
            site_origin(url)


def test_only_a_declared_proxy_is_believed_about_the_client(rf, settings):
    claim = {"HTTP_X_FORWARDED_FOR": "198.51.100.1, 203.0.113.9"}
    assert client_address(rf.get("/", **claim)) == "127.0.0.1"
    settings.SITE_URL = "https://photos.example.org"
    assert client_address(rf.get("/", **claim)) == "203.0.113.9"
    assert client_address(rf.get("/", REMOTE_ADDR="2001:db8::1")) == "2001:db8::/64"


def test_the_deployment_check_is_clean_behind_tls():
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    environment["CLASSTAG_URL"] = "https://photos.example.org"
    command = [sys.executable, "manage.py", "check", "--deploy"]
    checked = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert "no issues" in checked.stdout, checked.stderr


def test_pages_run_no_inline_script_and_tell_other_sites_nothing(client):
    reply = client.get("/accounts/sign-in/")
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "unsafe" not in reply["Content-Security-Policy"]
    assert reply["Referrer-Policy"] == "same-origin"


def test_only_admins_may_send_much_and_even_they_meet_a_limit(client, admin, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.UPLOAD_MAX_SIZE = 10, 100
    assert client.post("/accounts/sign-in/", "x" * 50, "text/plain").status_code == 413
    client.force_login(admin)
    assert client.post("/api/admin/imports/", "x" * 50, "text/plain").status_code == 415
    assert "100" in client.post("/api/admin/imports/", "x" * 101, "text/plain").json()["detail"]


def test_health_is_open_to_all_and_notices_the_worker_and_the_database(client):
    assert client.get("/health", **STRANGER).json() == {"status": "ok", "database": True, "disk": True, "worker": False}
    queue.worker_pulse().touch()
    assert client.get("/health").json()["worker"]
    assert client.post("/health").status_code == 405

    def unreachable(*query):
        raise OperationalError

    with connection.execute_wrapper(unreachable):
        assert client.get("/health").status_code == 503


@pytest.mark.parametrize("depth", [40, 100_000])
def test_deeply_nested_json_is_refused(client, db, depth):
    reply = client.post("/api/reports/", "[" * depth + "]" * depth, content_type="application/json")
    assert (reply.status_code, reply.json()) == (400, {"detail": "JSON can nest 32 deep."})
