from pipeline.library.changes import keys_in, logged_changes, record_change
from pipeline.models import Change, SiteSettings


def test_the_log_gives_back_the_photos_between_two_changes(db):
    first = record_change([7, 1, 2, 3, 2], Change.Kind.IMPORT)
    second = record_change([3, 2**40], Change.Kind.EDIT)
    assert record_change([], Change.Kind.EDIT) is None
    assert (first.count, SiteSettings.load().last_change) == (4, second.pk)
    logged = logged_changes(0, second.pk)
    assert [keys_in(ranges).tolist() for _, _, ranges in logged] == [[1, 2, 3, 7], [3, 2**40]]
    assert logged_changes(first.pk, second.pk) == logged[1:]
