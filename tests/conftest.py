"""Fixtures that the whole suite shares."""

import re
import time
import uuid

import psycopg
import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from pipeline.models import User
from tests import services
from tests.support import program

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data(tmp_path_factory, monkeypatch):
    """An empty data folder for each test."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("CLASSTAG_DATA", str(folder))
    # Its thread would outlive the test and the folder.
    monkeypatch.setattr("pipeline.library.following._start_preparing", lambda *names: None)
    return folder


@pytest.fixture(autouse=True)
def english():
    """The test client leaves the language of its last request active."""
    translation.deactivate()


def _person(role):
    return User.objects.create_user(role, password=f"{role}-password", role=role)


@pytest.fixture
def visitor(db):
    return _person("visitor")


@pytest.fixture
def moderator(db):
    return _person("moderator")


@pytest.fixture
def admin(db):
    return _person("admin")


@pytest.fixture
def library(db):
    """`tests.libraries.publish`."""
    from tests.libraries import publish

    return publish


@pytest.fixture(scope="session")
def postgres_server():
    with services.postgres() as server:
        yield server.url


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database, for `DATABASE_URL`."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{postgres_server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgres_server}/{name}"


@pytest.fixture
def redis():
    server = services.Redis()
    server.start()
    yield server
    server.kill()


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # as long as for a click; a busy machine needs more than the usual 5 s
    executable = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=["--disable-background-networking"])
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A browser tab. A script error or a console error fails the test, unless the test clears `page.errors`."""
    context = chromium.new_context(viewport={"width": 1280, "height": 900})
    # Imported photos name remote pictures, and tests send nothing out.
    context.route(re.compile(r"^https?://(?!(localhost|127\.0\.0\.1)[:/])"), lambda route: route.abort())
    tab = context.new_page()
    tab.errors = []
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    tab.on("console", lambda message: tab.errors.append(message.text) if message.type == "error" else None)
    yield tab
    context.close()
    assert tab.errors == []


@pytest.fixture
def slow_scripts(monkeypatch):
    """Scripts come well after their page, as they do on a slow line."""
    serve = StaticFilesHandler.serve

    def late(handler, request):
        if request.path.endswith(".js"):
            time.sleep(0.5)
        return serve(handler, request)

    monkeypatch.setattr(StaticFilesHandler, "serve", late)
