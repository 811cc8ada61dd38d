import pytest

from pipeline.core.rulings import Action, Ruling
from pipeline.filing.filer import Filer
from pipeline.filing.lessons import learn_corrections

PHOTOS = ["heron"] * 60 + ["duck; goose; bird"] * 20 + ["car; truck"] * 20
HERONS, JUDGED = set(range(1, 61)), tuple(range(1, 25))


@pytest.fixture(scope="module")
def library(train):
    return train(PHOTOS)


def scores(library, term, *rulings):
    """Of the photos that are shown under the term, by key."""
    filings = Filer(learn_corrections(library.corpus, library.vocabulary, rulings)).file(library.corpus)
    own = filings.term == filings.terms.index(term)
    return dict(zip(library.corpus.ids[filings.row[own]].tolist(), filings.score[own].tolist(), strict=True))


@pytest.mark.parametrize("concept", ["tag:heron", "tag:bird"])
def test_a_screenful_of_wrong_photos_takes_their_like_out_and_no_others(library, concept):
    wrong = Ruling(Action.UNFILE, concept, photos=JUDGED)
    before = scores(library, "tag:heron")
    assert set(before) == HERONS
    # The decision keeps its own photos out, and undoing it must find them as they were.
    assert scores(library, "tag:heron", wrong) == {key: before[key] for key in JUDGED}
    assert scores(library, "tag:car", wrong) == scores(library, "tag:car")


def test_one_wrong_photo_among_right_ones_takes_nothing_else_out(library):
    verdicts = Ruling(Action.UNFILE, "tag:heron", photos=(1,)), Ruling(Action.CONFIRM, "tag:heron", photos=JUDGED[1:])
    before, after = scores(library, "tag:heron"), scores(library, "tag:heron", *verdicts)
    assert all(after[key] >= before[key] for key in HERONS)


def test_a_confirmed_photo_stays_though_its_like_go(library):
    verdicts = Ruling(Action.UNFILE, "tag:heron", photos=JUDGED), Ruling(Action.CONFIRM, "tag:heron", photos=(60,))
    assert set(scores(library, "tag:heron", *verdicts)) == {*JUDGED, 60}


def test_verdicts_on_photos_that_are_gone_teach_nothing(library):
    rulings = [Ruling(Action.UNFILE, "tag:heron", photos=(9999,)), Ruling(Action.UNFILE, "tag:gone", photos=(1,))]
    assert learn_corrections(library.corpus, library.vocabulary, rulings) == library.vocabulary
