"""Fixtures for the importing tests."""

import pytest

from tests.importers.making import picture


@pytest.fixture
def folder(tmp_path):
    for name in ("cat", "dog"):
        picture(tmp_path / "pictures" / f"{name}.jpg", name)
    return tmp_path / "pictures"
