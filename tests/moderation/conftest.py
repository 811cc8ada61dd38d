from dataclasses import replace

import numpy as np
import pytest

from pipeline.filing.filer import Filer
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


@pytest.fixture
def doubted(served, library, monkeypatch):
    """The 25 public photos of a moose are doubtful."""
    file = Filer.file

    def doubting(self, corpus, *more, **options):
        filings = file(self, corpus, *more, **options)
        moose = np.array([term == "tag:moose" for term in filings.terms])[filings.term]
        return replace(filings, score=np.where(moose, 0.3 + corpus.ids[filings.row] % 100 / 1000, 1))

    monkeypatch.setattr(Filer, "file", doubting)
    library(vocabulary=atlas.vocabulary())
