"""Pages, covers, similar photos and the timeline's units."""

import pytest

from pipeline.core.vocabulary import Vocabulary
from pipeline.index.filters import Area, Dates
from pipeline.index.paging import BadCursor
from pipeline.index.results import Order, Unit
from pipeline.index.tree import Tree
from tests.index.indexing import photo, snapshot_of


@pytest.fixture
def catalogue_of(tmp_path_factory):
    def make(photos, ids=None):
        folder = tmp_path_factory.mktemp("photos") / "index"
        return Tree(snapshot_of(folder, photos, Vocabulary(), ids=ids)).catalogue(admin=False)

    return make


@pytest.mark.parametrize(("order", "rest"), [(Order.NEWEST, [3, 2, 1]), (Order.OLDEST, [3, 4, 5, 6])])
def test_a_cursor_keeps_its_place_when_photos_come_and_go(catalogue_of, order, rest):
    def selection(ids):
        return catalogue_of([photo(taken=f"201{key}") for key in ids], ids).select()

    first = selection([1, 2, 3, 4, 5]).page(order, size=2)
    later = selection([key for key in range(1, 7) if key != first.ids[-1]])
    assert later.page(order, first.next).ids == rest


@pytest.mark.parametrize("order", Order)
@pytest.mark.parametrize("cursor", ["x", "-1", "1-2-3", "9" * 40, "٣"])
def test_a_bad_cursor_is_refused(catalogue_of, order, cursor):
    with pytest.raises(BadCursor):
        catalogue_of([photo()]).select().page(order, cursor)


def test_one_upload_does_not_fill_a_page_or_a_cover(catalogue_of):
    photos = [photo("owl", owner="keen")] * 30 + [photo("owl", owner=name) for name in ("ann", "bo")]
    selection = catalogue_of(photos).select()
    for keys in (selection.page(Order.RELEVANCE, size=3).ids, selection.covers("tag:owl", 3)):
        assert {photos[key - 1].owner for key in keys} == {"keen", "ann", "bo"}


def test_covers_have_pictures_if_any_photo_has(catalogue_of):
    selection = catalogue_of([photo("owl fox"), photo("owl", url="https://example.org/owl.jpg")]).select()
    assert (selection.covers("tag:owl"), selection.covers("tag:fox"), selection.covers("tag:elk")) == ([2], [1], [])


def test_similar_photos_share_rare_concepts_before_common_ones(catalogue_of):
    tags = ["owl snow sky", "sky", "owl snow", "owl", "sky", "sky", "car"]
    catalogue = catalogue_of([*map(photo, tags), photo("owl snow sky", private=True)])
    assert catalogue.similar(1) == [3, 4, 2, 5, 6]
    assert catalogue.similar(7) == catalogue.similar(8) == catalogue.similar(10**30) == []


@pytest.mark.parametrize(
    ("dates", "unit", "bars"),
    [
        (["2015-02-27", "2015-03-02"], Unit.DAY, 4),
        (["2014-11-30", "2015-06-01"], Unit.MONTH, 8),
        (["1999-01-01", "2015-01-01"], Unit.YEAR, 17),
        (["2015", "2015", "2015-04-01"], Unit.YEAR, 1),
        ([""], Unit.YEAR, 0),
    ],
)
def test_the_timeline_is_as_fine_as_the_dates_allow(catalogue_of, dates, unit, bars):
    timeline = catalogue_of([photo(taken=date) for date in dates]).select().timeline()
    assert (timeline.unit, len(timeline.bars)) == (unit, bars)


def test_photos_on_both_sides_of_the_antimeridian_have_a_narrow_extent(catalogue_of):
    extent = catalogue_of([photo(lat=-17, lon=178), photo(lat=-14, lon=-172)]).select().extent()
    assert (extent.west, round(extent.east)) == (178, -172)


def test_a_stray_photo_does_not_widen_the_extent(catalogue_of):
    extent = catalogue_of([*[photo(lat=38, lon=-78)] * 150, photo(lat=51, lon=0)]).select().extent()
    assert (round(extent.north), round(extent.east)) == (38, -78)


def test_ranges_that_make_no_sense_match_nothing(catalogue_of):
    everything = catalogue_of([photo(taken="2015-06-01", lat=1, lon=1)]).select()
    senseless = [Dates(20160000, 20140000), Dates(10**12), Dates(0, 1), Area(0, 5, 5, 0), Area(500, 0, 600, 1e300)]
    assert [everything.count_of(one) for one in senseless] == [0] * len(senseless)
    assert everything.clusters(senseless[3]) == []
