from pipeline.library.changes import changed_photos, record_change
from pipeline.models import Change, SiteSettings


def test_the_log_gives_back_the_photos_between_two_changes(db):
    first = record_change([7, 1, 2, 3, 2], Change.Kind.IMPORT)
    second = record_change([3, 2**40], Change.Kind.EDIT)
    assert record_change([], Change.Kind.EDIT) is None
    assert (first.count, SiteSettings.load().last_change) == (4, second.pk)
    assert changed_photos(0, first.pk).tolist() == [1, 2, 3, 7]
    assert changed_photos(first.pk, second.pk).tolist() == [3, 2**40]
    assert changed_photos(second.pk, second.pk).tolist() == []
