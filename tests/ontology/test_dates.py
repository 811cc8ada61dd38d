import pytest

from pipeline.core.categories import Facet
from pipeline.ontology.dates import named_date


def test_a_date_taken_stands_under_the_tags_for_its_month_and_year(learn):
    learned = learn([{"tags": "", "taken": "2015-07-04 10:00:00"}, {"tags": "2015 july2015"}])
    assert learned.path("date:2015-07-04", Facet.WHEN) == ["2010s", "2015", "July 2015", "4 July 2015"]
    assert learned["2015"] == learned["date:2015"]
    assert learned["july2015"] == learned["date:2015-07"]


@pytest.mark.parametrize(
    ("photo", "filed"),
    [
        ({"taken": "1923-01-01 00:00:00"}, {"1923"}),
        ({"taken": "2015-07"}, {"July 2015", "July"}),
        ({"taken": "2999-07-04"}, set()),
        ({"uploaded": "2015-07-04"}, set()),
    ],
)
def test_a_date_is_used_as_far_as_it_can_be_believed(learn, photo, filed):
    assert learn([{"tags": ""} | photo]).filed_under(0) == filed


@pytest.mark.parametrize(("lat", "seasons"), [(50, {"Summer"}), (-35, {"Winter"}), (5, set())])
def test_the_season_follows_the_hemisphere(learn, lat, seasons):
    filed = learn([{"tags": "", "taken": "2015-07-04", "lat": lat, "lon": 20}]).filed_under(0)
    assert filed & {"Spring", "Summer", "Autumn", "Winter"} == seasons


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("4july2015", "date:2015-07-04"),
        ("20150704", "date:2015-07-04"),
        ("1960s", "date:1960s"),
        ("sept", "date:september"),
    ],
)
def test_dates_as_people_type_them(name, term):
    assert named_date(name).seeds[0].term == term


def test_other_numbers_are_no_dates():
    assert [named_date(name) for name in ("07", "2470", "20151304", "39july2015")] == [None] * 4
