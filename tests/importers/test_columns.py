"""Archives' tables: which column gives which field."""

import pytest
from django.core.management import call_command

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import silent
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.importers.tables.names import meanings
from pipeline.importers.tables.records import read_table
from pipeline.importers.tables.sheets import read_sheets
from tests.importers.making import only_photo, write


@pytest.fixture
def report():
    return ImportReport("")


@pytest.fixture
def read(tmp_path, report):
    def records(text, **columns):
        path = write(tmp_path / "a.csv", text)
        options = ImportOptions([str(path)], columns=columns)
        return [record for _, record in read_table(path, read_sheets(path, report, options), options, report, silent)]

    return records


@pytest.mark.parametrize(
    ("header", "fields"),
    [
        ("post_guid,post_create_date,user_guid,post_title,post_like_count", "id,taken,owner,title,"),
        ("dc.subject.lcsh[en],dc.date.created,dc.contributor.author,dc.date.accessioned", "tags,taken,owner,uploaded"),
        ("Dublin Core:Title,XMP-dc:Subject,GPS Latitude (°),subject_tesim,Keyword 2", "title,tags,lat,tags,tags"),
        ("zoo_id,zoo_keywords,zooDate,File Date,ImageWidth,source_id", "id,tags,taken,,,"),
        ("Schlagwörter,MOTS-CLÉS,Ключевые слова,Private?", "tags,tags,tags,private"),
    ],
)
def test_headers_with_prefixes_and_in_other_languages(header, fields):
    assert ",".join(meaning.field if meaning else "" for meaning in meanings(header.split(","))) == fields


@pytest.mark.parametrize("name", ["date", "Date Original", "year"])
def test_the_photos_date_outranks_the_records_even_where_it_is_blank(read, name):
    records = read(f"id,date created,{name},subject\n1,2013-04-16,1905,a\n2,2013-04-16,,b\n")
    assert [record.taken for record in records] == ["1905", ""]


@pytest.mark.parametrize(
    ("cell", "taken"),
    [
        ("ca. 1905", "1905"),
        ("[1905?]", "1905"),
        ("1905-06-01/1905-08-31", "1905"),
        ("4. März 1905", "1905-03-04"),
        ("4 de julio de 1905", "1905-07-04"),
        ("Summer 1905", "1905"),
        ("1905-06-XX", "1905-06"),
        ("1905年6月4日", "1905-06-04"),
        ('"June 4-6, 1905"', "1905-06"),
        ("before 1905", "before 1905"),
        ("190506", "190506"),
        ("1900-1910", "1900-1910"),
        ("1920s", "1920s"),
    ],
)
def test_an_archives_dates_are_read_or_left_to_be_reported(read, cell, taken):
    assert read(f"id,tags,date\n1,a,{cell}\n")[0].taken == taken


def test_subjects_are_read_beside_tags_each_with_its_own_separator(read):
    (record,) = read('id,Dublin Core:Subject,tags,Subject: Geographic\n1,"Mills, old^^Rivers","a,b",Bergen\n')
    assert sorted(record.tags) == ["Bergen", "Mills, old", "Rivers", "a", "b"]


@pytest.mark.parametrize(
    ("cell", "tags"),
    [
        *((cell, ["a", "b c"]) for cell in ('{a,"b c"}', "[a, b c]", 'c("a", "b c")', "a > b c", "b c < a")),
        ("[{'tag': 'a'}, {'tag': 'b c'}]", ["a", "b c"]),
        ("B&amp;W; caf&eacute;", ["B&W", "café"]),
        ("[untitled]", ["[untitled]"]),
        ("NULL", []),
    ],
)
def test_lists_as_databases_and_scripts_write_them(read, cell, tags):
    assert read('id,tags\n1,"{}"\n'.format(cell.replace('"', '""')))[0].tags == tags


def test_what_a_column_holds_settles_a_vague_header(read):
    one, other = read(
        "id,tags,Access Rights,Status,location,url,image_url\n"
        '1,a,Restricted,scanned,"60.39, 5.32",https://x.org/1,https://x.org/1.jpg\n2,b,Open Access,lost,,,\n'
    )
    assert (one.private, other.private, one.lat, one.tags) == (True, False, 60.39, ["a"])
    assert (one.url, one.page_url) == ("https://x.org/1.jpg", "https://x.org/1")


def test_exiftools_table(read):
    (record,) = read("SourceFile,CreateDate,DateTimeOriginal,Subject,Keywords\na.png,2019:07:04 10:11:12,,cat,\n")
    assert (record.taken, record.tags) == ("2019-07-04 10:11:12", ["cat"])


def test_a_date_in_three_columns(read):
    assert read("id,tags,year,month,day\n1,a,1905,6,4\n")[0].taken == "1905-06-04"


def test_the_parts_of_a_compound_object_have_its_description(read):
    _, front, back = read(
        "objectid,parentid,title,date,subject,identifier,filename,private\n"
        "c1,,Hall,1912,towers; flags,card,,yes\nc2,c1,,,,card,front.jpg,\nc3,c1,Back,,,card-b,back.jpg,\n"
    )
    assert (front.id, front.title, front.tags, front.path) == ("c2", "Hall", ["towers", "flags"], "front.jpg")
    assert (back.title, back.taken, back.private) == ("Back", "1912", True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_repeated_id_loses_nothing_in_any_order(read, report, order):
    rows = ["1,Mill,a,", "1,Pond,b,", "2,Barn,c,yes", "2,,d,"][::order]
    records = read("\n".join(["id,title,tags,private", *rows]))
    assert sorted((record.id, sorted(record.tags), record.private) for record in records) == [
        ("1 Mill", ["a"], False),
        ("1 Pond", ["b"], False),
        ("2", ["c", "d"], True),
    ]
    assert report.warnings == 1


def test_a_sheet_needs_no_tags_and_its_pictures_are_found_under_any_header(read):
    (record,) = read("Name,Hidden,Visibility\nIMG 1.JPG,no,friends\n")
    assert (record.path, record.title, record.private) == ("IMG 1.JPG", "", True)


def test_a_photographers_columns(read):
    (record,) = read(
        "File;HierarchicalSubject;People;Album;Rating;Favorite;Camera;City;GPSLatitude;GPSLatitudeRef;GPSLongitude\n"
        "a.jpg;pets|cat, snow;Curie, Marie;Winter;★★★☆☆;yes;Leica M6;Bergen;33.5;South;7\n"
    )
    assert (record.tags, record.hierarchy) == (["pets", "cat", "snow", "Bergen"], [["pets", "cat"]])
    assert (record.people, record.albums, record.rating, record.favourite) == (["Curie, Marie"], ["Winter"], 3, True)
    assert (record.camera, record.lat) == ("Leica M6", -33.5)


@pytest.mark.parametrize(
    ("encoding", "tags"), [("cp1250", "Łódź; żółta łąka"), ("cp1251", "Москва; зима"), ("cp932", "東京; さくら")]
)
def test_other_countries_encodings(read, encoding, tags):
    assert read(f"id,tags\n1,{tags}\n".encode(encoding))[0].tags == tags.split("; ")


def test_chosen_columns_replace_the_recognised_ones(read):
    text = "id,Motiv,Thema,date,Wann\n1,a,b,2013,1905\n"
    (record,) = read(text, tags="motiv\nThema", taken="Wann")
    assert (record.tags, record.taken) == (["a", "b"], "1905")
    assert read(text, tags="Motiv", taken="")[0].taken == ""
    with pytest.raises(ClassTagError, match=r"no column called “Wan”\. It has id, Motiv"):
        read(text, tags="Motiv", taken="Wan")


def test_too_many_columns_are_refused_by_name(read):
    with pytest.raises(ClassTagError, match="more than 1,000 columns"):
        read("id,tags" + ",x" * 1100 + "\n1,a" + ",y" * 1100)


@pytest.mark.django_db
def test_the_command_says_how_each_column_was_read(tmp_path, capsys):
    path = write(tmp_path / "a.csv", "id,Motiv,Wann,shelf\n1,a,1905,B\n")
    call_command("import", path, "--column", "tags=Motiv", "--column", "date=Wann")
    assert "read “id” as id, “Motiv” as tags, “Wann” as taken; ignored “shelf”" in "".join(capsys.readouterr())
    assert only_photo().taken == "1905"
