"""Fixtures for the browsing tests."""

import pytest

from tests.browse.sample import publish_sample


@pytest.fixture
def sample(library):
    return publish_sample(library)


@pytest.fixture
def get(client):
    """The JSON of a request that must succeed."""

    def fetch(url, **parameters):
        response = client.get(url, parameters)
        assert response.status_code == 200, (url, response.content)
        return response.json()

    return fetch
