from datetime import datetime

import pytest
from openpyxl import Workbook

from pipeline.core.errors import ClassTagError
from pipeline.library.removing import remove_source
from pipeline.models import Source
from tests.importers.making import all_tags, only_photo, photos, picture, run, write

pytestmark = pytest.mark.django_db
ROWS = [
    ["Photo ID", "Keywords", "Photographer", "Date Taken", "GPS Latitude (°)", "lng"],
    ["007", "Mühle; St. Paul, Minnesota", "Peña", "2015-07-04", "-33,5", "70.25"],
]


@pytest.fixture
def table(tmp_path):
    return lambda text, **options: run(write(tmp_path / "photos.csv", text), **options)


def assert_the_row_arrived():
    photo = only_photo()
    assert (photo.key, photo.tag_list, photo.owner) == ("007", ["Mühle", "St. Paul, Minnesota"], "Peña")
    assert (photo.taken, photo.lat, photo.lon) == ("2015-07-04", -33.5, 70.25)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_any_separator_and_encoding_below_a_title(table, separator, encoding, end):
    lines = ["My photos, with tags", "", *(separator.join(f'"{cell}"' for cell in row) for row in ROWS), separator * 5]
    assert table(end.join(lines).encode(encoding)).problems == []
    assert_the_row_arrived()


@pytest.mark.parametrize("tag", ["catedralbasílicadenuestraseñoradelpilar", "чили°ركوع"])
def test_utf_8_that_looks_unlike_any_language_is_still_utf_8(table, tag):
    table(f"id,tags\n1,{tag}\n")
    assert only_photo().tags == tag


def test_excel_with_a_title_real_dates_and_a_sheet_of_notes(tmp_path):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["My photos"], [], ROWS[0], [*ROWS[1][:3], datetime(2015, 7, 4), -33.5, 70.25]):
        sheet.append(row)
    book.save(tmp_path / "photos.xlsx")
    assert run(tmp_path / "photos.xlsx").problems == []
    assert_the_row_arrived()


@pytest.mark.parametrize(
    ("cell", "tags"),
    [
        ("red fox, snow", ["red fox", "snow"]),
        ("red fox|snow", ["red fox", "snow"]),
        ("red fox\nsnow", ["red fox", "snow"]),
        ('"red fox" snow', ["red fox", "snow"]),
        ("#redfox #snow", ["redfox", "snow"]),
        ("redfox snow winter", ["redfox", "snow", "winter"]),
        ('["a, b", "snow"]', ["a, b", "snow"]),
        ("['a, b', \"it's\"]", ["a, b", "it's"]),
        ("New York", ["New York"]),
    ],
)
def test_tag_separators(table, cell, tags):
    table('id,tags\n1,"{}"\n'.format(cell.replace('"', '""')))
    assert only_photo().tag_list == tags


def test_a_doubtful_separator_is_named_with_the_option_that_settles_it(table):
    assert "--tag-separator" in table("id,tags\n1,red fox\n").problems[0].cause
    assert table("id,tags\n1,red fox\n", tag_separator=";").problems == []
    assert only_photo().tag_list == ["red fox"]


def test_tags_in_several_columns_or_rows(table):
    table("id,tag 1,tag 2\n1,a,b\n2,c,\n1,d,\n")
    assert all_tags() == [["a", "b", "d"], ["c"]]


@pytest.mark.parametrize(
    ("cell", "taken"),
    [
        ("2015/07/04 10:11", "2015-07-04 10:11:00"),
        ("2015:07:04 10:11:12", "2015-07-04 10:11:12"),
        ("04.07.2015", "2015-07-04"),
        ("7/24/15 3:05 PM", "2015-07-24 15:05:00"),
        ("24/7/75", "1975-07-24"),
        ("July 4th, 2015", "2015-07-04"),
        ("04-Jul-15", "2015-07-04"),
        ("July 2015", "2015-07"),
        ("07/2015", "2015-07"),
        ("2015", "2015"),
        ("20150704", "2015-07-04"),
        ("42189", "2015-07-04"),
        ("n/a", ""),
    ],
)
def test_date_spellings(table, cell, taken):
    assert table(f"id;tags;date\n1;a;{cell}\n").problems == []
    assert only_photo().taken == taken


def test_an_ambiguous_date_stops_the_import_until_an_option_or_another_row_settles_it(table):
    text = "id,tags,date\n1,a,01/02/2024\n"
    with pytest.raises(ClassTagError, match=r"line 2: 01/02/2024 .*--date-order"):
        table(text)
    assert photos() == {}
    table(text, date_order="mdy")
    assert only_photo().taken == "2024-01-02"
    assert table(text).summary == "1 unchanged"
    remove_source(Source.objects.get())
    table(text + "2,b,13/02/2024\n")
    assert photos()["1"].taken == "2024-02-01"


@pytest.mark.parametrize("cell", ["-33.5", "33.5 S", "S 33.5°", "33 deg 30' 0.00\" S", "33°30′S"])
def test_position_spellings(table, cell):
    table(f"id\ttags\tlat\tlon\n1\ta\t{cell}\t1\n")
    assert only_photo().lat == -33.5


def test_only_a_plain_no_leaves_a_photo_public(table):
    table("id,tags,privacy\n1,a,\n2,a,No\n3,a,public\n4,a,TRUE\n5,a,friends\n")
    assert {key for key, photo in photos().items() if photo.private} == {"4", "5"}


def test_bad_rows_spoil_only_themselves(table):
    report = table('id,tags\n1,a,b\n2,"c\n3,d\n4.96E+10,e\n,f\nTotal,\nTaken on our travels.\n')
    assert sorted(problem.line for problem in report.problems) == [2, 5, 6, 7, 8]
    assert set(photos()) == {"2", "3"}


def test_a_file_name_serves_as_the_id_and_brings_the_picture(table, tmp_path):
    picture(tmp_path / "a.jpg")
    table("File Name,Tags\na.jpg,cat\n")
    assert (only_photo().key, only_photo().width) == ("a.jpg", 24)


def test_a_table_with_no_tags_says_what_it_lacks(table):
    with pytest.raises(ClassTagError, match="column called tags or keywords"):
        table("item,price\nlens,100\n")
