import pytest

from pipeline.models import User
from tests.moderation import atlas


@pytest.fixture
def served(library):
    return library(atlas.photos(), atlas.vocabulary())


@pytest.fixture
def hands(served, moderator):
    return atlas.Hands(moderator)


@pytest.fixture
def rival(served):
    return atlas.Hands(User.objects.create_user("rival", role="moderator"))


@pytest.fixture
def birder(served):
    return atlas.Hands(User.objects.create_user("birder", role="moderator", branches=["tag:bird"]))


@pytest.fixture
def boss(served, admin):
    return atlas.Hands(admin)
