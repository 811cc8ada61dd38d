"""Inputs that break other photo tools."""

import json
import subprocess

import pytest

from pipeline.core.categories import Facet
from pipeline.core.terms import normalise
from pipeline.importers.options import ImportOptions
from pipeline.index.filters import Dates, Lacking, Tagged, Under
from pipeline.library.serving import current
from pipeline.models import Run, Source
from pipeline.pictures.originals import original_path
from pipeline.runs.execute import run_now
from pipeline.runs.options import TrainOptions
from tests.importers.making import (
    exif,
    exiftool,
    iptc,
    only_photo,
    photos,
    picture,
    picture_bytes,
    png_chunk,
    run,
    write,
    xmp,
)
from tests.support import program, sample

pytestmark = pytest.mark.django_db


@pytest.fixture
def read(tmp_path):
    def imported(name="a.jpg", **blocks):
        picture(tmp_path / name, **blocks)
        assert run(tmp_path).problems == []
        return only_photo()

    return imported


def relations():
    return {
        (ruling["other"], ruling["term"]) for ruling in Source.objects.get().rulings if ruling["action"] == "approve"
    }


def count_after_import(folder):
    run_now(Run.Kind.IMPORT, ImportOptions([str(folder)]))
    return current().tree.catalogue(admin=False).select().count_of


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif", "a.heic"])
def test_each_format_gives_its_keywords_date_position_and_upright_size(read, name):
    block = exif((-33.5, -70.25), DateTimeOriginal="2018:09:10 12:16:13", Orientation=6)
    photo = read(name, xmp=xmp("Mühle"), exif=block)
    assert (photo.tags, photo.taken, photo.lat, photo.lon) == ("Mühle", "2018-09-10 12:16:13", -33.5, -70.25)
    assert (photo.width, photo.height) == (16, 24)


@pytest.mark.parametrize("name", ["a.jpg", "a.tif"])
@pytest.mark.parametrize("block", [iptc(b"M\xfchle"), iptc(b"M\xc3\xbchle", utf8=True), iptc(b"M\xc3\xbchle")])
def test_iptc_in_latin_1_or_utf_8(read, name, block):
    assert read(name, iptc=block).tag_list == ["Mühle"]


def test_windows_keywords(read):
    assert read(exif=exif(XPKeywords="año;St. Paul, MN\0".encode("utf-16-le"))).tag_list == ["año", "St. Paul, MN"]


def test_mangled_copies_in_older_fields_are_not_further_tags(read):
    long = "x" + "é" * 40
    assert read(xmp=xmp("Łódź", long), iptc=iptc(b"?\xf3d?", long.encode()[:64])).tag_list == ["Łódź", long]


def test_metadata_after_a_pngs_pixels(tmp_path):
    data = picture_bytes(format="PNG")
    write(
        tmp_path / "a.png", data[:-12] + png_chunk(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0" + xmp("late")) + data[-12:]
    )
    run(tmp_path)
    assert only_photo().tags == "late"


def test_a_list_item_with_a_comma_is_one_tag(read):
    assert read(xmp=xmp("St. Paul, Minnesota")).tag_list == ["St. Paul, Minnesota"]


def test_a_hierarchy_is_kept_as_relations(read):
    assert read(xmp=xmp(lr_hierarchicalSubject=["holidays|sylt|2019"])).tag_list == ["holidays", "sylt", "2019"]
    assert relations() == {("tag:holidays", "tag:sylt"), ("tag:sylt", "tag:2019")}


def test_a_hierarchy_brings_no_strangers_under_its_steps(tmp_path):
    paths = ["holidays|sylt|2019", "trips|2018|italy|beach", "trips|spain|beach", "home|2018"]
    for number, path in enumerate(paths):
        block = xmp(lr_hierarchicalSubject=[path], photoshop_DateCreated="2019-07-04")
        picture(tmp_path / f"{number}.jpg", xmp=block)
    run(tmp_path)
    assert {("tag:trips", "tag:italy"), ("tag:trips", "tag:beach")} < relations()
    run_now(Run.Kind.TRAIN, TrainOptions())
    count = current().tree.catalogue(admin=False).select().count_of
    assert [count(Tagged(tag)) for tag in ("sylt", "italy", "spain", "trips", "home")] == [1, 1, 1, 2, 1]
    assert count(Under("date:2019")) == 4


def test_the_separator_belongs_to_the_field(read):
    photo = read(xmp=xmp("AC/DC", lr_hierarchicalSubject=["AC/DC"], digiKam_TagsList=["/pets/cat", "AC/DC"]))
    assert (photo.tag_list, relations()) == (["AC/DC", "pets", "cat"], {("tag:pets", "tag:cat")})


def test_odd_tags_are_kept_whole_and_find_only_their_own_photos(tmp_path):
    tags = ["7", "xl", "my_dog", "my dog", "a/b", "c++", "c", "the", "🐕", "🐈", "山西", "陕西", "año", "ano"]
    for number, tag in enumerate(tags):
        picture(tmp_path / f"{number}.jpg", tag)
    count = count_after_import(tmp_path)
    assert sorted(photo.tags for photo in photos().values()) == sorted(tags)
    assert [count(Tagged(tag)) for tag in tags] == [1] * len(tags)


@pytest.mark.parametrize(
    ("fields", "taken"),
    [
        ({"DateTimeOriginal": "0000:00:00 00:00:00"}, ""),
        ({"DateTimeOriginal": "    :  :     :  :  "}, ""),
        ({"DateTime": "2024:02:27 18:15:53"}, ""),
        ({"DateTimeDigitized": "2002:12:08 12:00:00"}, ""),
        ({"DateTimeDigitized": "2011:12:08 12:00:00"}, "2011-12-08 12:00:00"),
        (
            {"DateTimeOriginal": "2018:05:06 07:08:09", "DateTimeDigitized": "2002:12:08 12:00:00"},
            "2018-05-06 07:08:09",
        ),
        ({"DateTimeOriginal": "2020:01:01 08:00:00", "OffsetTimeOriginal": "+09:00"}, "2020-01-01 08:00:00"),
    ],
)
def test_the_cameras_dates(read, fields, taken):
    assert read(exif=exif(**fields)).taken == taken


def test_the_photographers_clock_decides_in_any_server_zone(read, settings):
    settings.TIME_ZONE = "America/Los_Angeles"
    assert read(xmp=xmp(photoshop_DateCreated="2020-01-01T08:00:00+09:00")).taken == "2020-01-01 08:00:00"


def test_partial_and_missing_dates_are_not_found_under_a_day(tmp_path):
    picture(tmp_path / "year.jpg", xmp=xmp(photoshop_DateCreated="1975"))
    picture(tmp_path / "month.jpg", iptc=iptc(created=b"19750100"))
    picture(tmp_path / "none.jpg")
    count = count_after_import(tmp_path)
    assert [count(Dates(date, date)) for date in (19750000, 19750100, 19750101)] == [2, 1, 0]
    assert count(Lacking.DATE) == 1


@pytest.mark.parametrize(("position", "expected"), [((0, 0), (None, None)), ((0, 32.5), (0, 32.5))])
def test_only_zero_zero_is_no_position(read, position, expected):
    photo = read(exif=exif(position))
    assert (photo.lat, photo.lon) == expected


@pytest.mark.parametrize(
    ("sidecars", "tag"), [(["a.xmp"], "a.xmp"), (["a.JPG.XMP"], "a.JPG.XMP"), (["a.xmp", "a.jpg.xmp"], "a.jpg.xmp")]
)
def test_either_sidecar_is_read_and_the_longer_name_wins(read, tmp_path, sidecars, tag):
    for name in sidecars:
        write(tmp_path / name, xmp(name, exif_DateTimeOriginal="1999-01-02T03:04:05"))
    photo = read(xmp=xmp("embedded"), exif=exif(DateTimeOriginal="2018:09:10 12:16:13"))
    assert (photo.tag_list, photo.taken) == ([tag, "embedded"], "1999-01-02 03:04:05")


def test_xml_entities_are_not_expanded(tmp_path):
    secret = write(tmp_path / "secret", "hidden")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'.encode()
    picture(tmp_path / "set" / "a.jpg", "cat")
    write(tmp_path / "set" / "a.xmp", doctype + xmp("HERE").replace(b"HERE", b"&e;"))
    (problem,) = run(tmp_path / "set").problems
    assert (problem.file.endswith("a.xmp"), only_photo().tags) == (True, "cat")


def exiftool_agrees(folder):
    names = "MWG:Keywords MWG:Location MWG:City MWG:State MWG:Country HierarchicalSubject DateCreated CreateDate"
    names += " XMP-exif:DateTimeOriginal EXIF:DateTimeOriginal GPSLatitude GPSLongitude"
    arguments = [f"-{name}" for name in names.split()]
    command = [program("exiftool"), "-r", "-json", "-n", "-charset", "iptc=utf8", "--XMP-pdf:all", *arguments, folder]
    said = {found["SourceFile"]: found for found in json.loads(subprocess.run(command, capture_output=True).stdout)}
    run(folder)
    for photo in photos().values():
        path = original_path(photo.path)
        sidecar = said.get(f"{path}.xmp") or said.get(str(path.with_suffix(".xmp")), {})
        keywords = set()
        for found in (said[str(path)], sidecar):
            for name in ("Keywords", "Location", "City", "State", "Country", "HierarchicalSubject"):
                items = found.get(name, [])
                if isinstance(items, list) and name not in ("Keywords", "HierarchicalSubject"):
                    items = items[:1]
                for item in items if isinstance(items, list) else [items]:
                    keywords.update(item.split("|") if name == "HierarchicalSubject" else [item])
        assert set(map(normalise, photo.tag_list)) == set(map(normalise, keywords - {""})), path
        both = said[str(path)] | sidecar
        taken = both.get("DateTimeOriginal") or both.get("DateCreated") or both.get("CreateDate", "")
        # A day alone may have been joined to its time.
        assert photo.taken[: 10 if len(taken) == 10 else None] == taken[:19].replace(":", "-", 2), path
        assert (photo.lat, photo.lon) == pytest.approx((both.get("GPSLatitude"), both.get("GPSLongitude")), abs=1e-6)
    return len(photos())


def test_every_real_sample_agrees_with_exiftool():
    assert exiftool_agrees(sample("formats")) >= 25


def test_what_exiftool_writes_is_read_in_every_format(tmp_path):
    for suffix in ("jpg", "png", "webp", "tif", "heic", "gif"):
        picture(tmp_path / f"a.{suffix}")
    fields = [
        "IPTC:CodedCharacterSet=UTF8",
        "IPTC:Keywords=St. Paul, MN",
        "Subject=St. Paul, MN",
        "HierarchicalSubject=a|b",
    ]
    exiftool(tmp_path, *fields, "DateTimeOriginal=2018:09:10 12:16:13", "GPSLatitude*=-33.5", "GPSLongitude*=-70.25")
    assert exiftool_agrees(tmp_path) == 6
    assert all(photo.lat == -33.5 and "b" in photo.tag_list for photo in photos().values())


def test_a_photographers_own_tree_stays_theirs(tmp_path):
    paths = ["~2~LOCATIONS|Norway|Bergen", "~2~LOCATIONS|Our cabin", "~1~PEOPLE|Victoria", "~9~xmp|to do"]
    paths += ["birds|crane", "machines|crane", "Trips|Paris", "France|Paris"]
    for number, path in enumerate(paths):
        picture(tmp_path / f"{number}.jpg", xmp=xmp(lr_hierarchicalSubject=[path]))
    run(tmp_path)
    run_now(Run.Kind.TRAIN, TrainOptions())
    catalogue = current().tree.catalogue(admin=False)

    def way_to(tag, facet):
        return [step.label.lower() for step in catalogue.path(f"tag:{tag}", facet)]

    assert way_to("bergen", Facet.WHERE) == ["locations", "norway"]
    assert way_to("our cabin", Facet.WHERE) == ["locations"]
    assert (way_to("victoria", Facet.WHAT)[-1], way_to("to do", Facet.WHAT)) == ("people", ["xmp"])
    facets = {tag: catalogue.concept(f"tag:{tag}").facets for tag in ("~2~locations", "bergen", "victoria")}
    assert list(facets.values()) == [(Facet.WHERE,), (Facet.WHERE,), (Facet.WHAT,)]
    counts = [catalogue.select([Tagged(tag)]).count for tag in ("birds", "machines", "crane", "france", "trips")]
    assert counts == [1, 1, 2, 2, 1]


def test_a_raw_file_speaks_for_the_jpeg_beside_it(tmp_path):
    picture(tmp_path / "a.jpg", "jpeg")
    write(tmp_path / "a.dng", picture_bytes(format="TIFF", xmp=xmp("raw", xmp_Rating="5")))
    run(tmp_path)
    assert (only_photo().tag_list, only_photo().rating) == (["jpeg", "raw"], 5)
