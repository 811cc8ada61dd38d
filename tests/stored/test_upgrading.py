"""What release 0.1.0 knew only from its rows and runs."""

import pytest

from pipeline.library.upgrading import upgrade
from pipeline.models import Photo, Run, Source
from tests.importers.making import import_again, only_photo, public, write

pytestmark = pytest.mark.django_db


def stored_then(sheet, **row):
    source = Source.objects.create(kind="table", location=str(sheet), name=sheet.name)
    return Photo.objects.create(source=source, **row)


def test_a_photo_that_a_lost_copy_made_private_stays_so(tmp_path):
    stored_then(write(tmp_path / "a.csv", "id,tags,private\n1,cat,no\n"), key="1", tags="cat", private=True)
    import_again()
    assert only_photo().private


def test_a_record_written_since_the_upgrade_makes_it_public(tmp_path):
    stored_then(write(tmp_path / "a.csv", "id,tags,private\n1,cat,yes\n"), key="1", tags="cat", private=True)
    import_again()
    write(tmp_path / "a.csv", "id,tags,private\n1,cat,no\n")
    import_again()
    assert public() == [["cat"]]


def test_a_table_is_read_with_the_options_of_its_last_run(tmp_path):
    stored_then(write(tmp_path / "a.csv", "id,tags,date\n1,a b/c,01/02/2024\n"), key="1", tags="a b\nc")
    options = {"locations": [str(tmp_path)], "date_order": "dmy", "tag_separator": "/"}
    Run.objects.create(kind=Run.Kind.IMPORT, status=Run.Status.DONE, options=options)
    upgrade()
    import_again()
    assert (only_photo().tag_list, only_photo().taken) == (["a b", "c"], "2024-02-01")


def test_a_table_whose_ids_were_not_recognised_then_is_not_doubled(tmp_path):
    sheet = write(tmp_path / "a.csv", "post_id,url,tags\n7,https://example.org/a.jpg,cat\n")
    photo = stored_then(sheet, key="https://example.org/a.jpg", url="https://example.org/a.jpg", tags="cat")
    import_again()
    assert (only_photo().pk, only_photo().key) == (photo.pk, "7")
