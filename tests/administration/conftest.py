"""An admin's client, a small library, and the worker's part played by the test."""

import pytest
from rest_framework.test import APIClient

from pipeline.core.categories import Category
from pipeline.runs import queue
from pipeline.runs.execute import run_queued
from tests.libraries import vocabulary_of


@pytest.fixture
def api(admin):
    client = APIClient()
    client.default_format = "json"
    client.force_login(admin)
    return client


@pytest.fixture
def signed_in(client, admin):
    client.force_login(admin)
    return client


@pytest.fixture
def work(monkeypatch):
    """Runs stay queued, as with a busy worker, until the test calls this."""
    monkeypatch.setattr(queue, "WORKER_SILENCE", 3600)
    queue.worker_pulse().touch()
    return run_queued


@pytest.fixture
def birds(library):
    photos = [["bird", "heron"], ["bird", "gull"], ["heron"], {"tags": ["hideaway"], "private": True}]
    return library(photos, vocabulary_of({Category.ANIMAL: ["bird > heron", "bird > gull"]}))
