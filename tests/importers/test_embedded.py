"""What is read from a picture's own blocks, wherever its format or its program has put them."""

import hashlib
import shutil
import struct
import zlib

import pytest
from PIL import Image

from pipeline.importers.metadata.embedded import read_embedded
from pipeline.importers.metadata.takeout import parse_sidecar, read_takeout
from pipeline.importers.metadata.xmp import read_xmp
from pipeline.importers.report import BadRecord
from pipeline.pictures.probing import probed
from tests.importers.making import exif, exiftool, iptc, picture, picture_bytes, png_chunk, write, xmp
from tests.support import sample


def record_in(path, warnings=None):
    with probed(path) as probe:
        return read_embedded(probe, pytest.fail if warnings is None else warnings.append)


@pytest.fixture
def read(tmp_path):
    return lambda name="a.jpg", **blocks: record_in(picture(tmp_path / name, **blocks))


def with_segments(path, marker, *segments, **blocks):
    data = picture_bytes(**blocks)
    added = b"".join(bytes([0xFF, marker]) + struct.pack(">H", len(one) + 2) + one for one in segments)
    return write(path, data[:2] + added + data[2:])


def resource(number, data):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(data)) + data + b"\0" * (len(data) % 2)


@pytest.mark.parametrize(
    ("encoding", "tags"),
    [
        ("cp1250", ["Łódź", "żółta łąka"]),
        ("cp1250", ["Příroda", "řeka", "výlet"]),
        ("cp1251", ["Москва", "зима"]),
        ("cp932", ["東京", "さくら"]),
        ("cp1252", ["Genève", "été"]),
        ("cp1252", ["Ålesund"]),
        ("cp1252", ["it’s"]),
        ("mac_roman", ["Zürich", "Straße", "Gebäude"]),
        ("iso8859_2", ["żółta łąka", "źródło"]),
    ],
)
def test_iptc_in_the_encoding_of_its_writers_windows(read, encoding, tags):
    assert read(iptc=iptc(*(tag.encode(encoding) for tag in tags))).tags == tags


@pytest.mark.parametrize(("digest_of", "tags"), [(None, ["new"]), (b"old", ["new"]), (b"older", ["old"])])
def test_iptc_outranks_xmp_only_if_its_digest_shows_that_it_was_changed_alone(tmp_path, digest_of, tags):
    resources = resource(0x404, iptc(b"old"))
    resources += resource(0x425, hashlib.md5(iptc(digest_of)).digest()) if digest_of else b""
    # In two segments, as Photoshop writes long ones.
    parts = (b"Photoshop 3.0\0" + part for part in (resources[:15], resources[15:]))
    warnings = []
    assert record_in(with_segments(tmp_path / "a.jpg", 0xED, *parts, xmp=xmp("new")), warnings).tags == tags
    assert ["such as old" in str(warning) for warning in warnings] == [True] * (tags == ["new"])


def test_the_working_groups_own_sample():
    record = record_in(sample("formats/exiftool/MWG.jpg"), [])
    assert len(record.tags) == 6 and all(text.startswith("RIGHT") for text in (*record.tags, record.description))
    assert (record.taken, record.owner[:5], record.rating) == ("2001-01-01 01:11:11", "RIGHT", 3)


def test_a_day_is_joined_to_the_time_that_another_field_has(read):
    block = iptc(created=b"20190704") + b"\x1c\x02\x3c\x00\x0b101112+0900"
    record = read(xmp=xmp(photoshop_DateCreated="2019-07-04"), iptc=block)
    assert (record.taken, record.time_zone) == ("2019-07-04 10:11:12", "+09:00")
    assert read_xmp(xmp(photoshop_DateCreated="2019-07-04"), record.taken).taken == ""
    assert read_xmp(xmp(photoshop_DateCreated="1975"), record.taken).taken == "1975"
    assert read_xmp(xmp(xmp_CreateDate="2024-01-02"), record.taken).taken == ""


@pytest.mark.parametrize(
    ("clock", "kept"),
    [
        *((unset, False) for unset in ("1970:01:01 00:00:00", "1980:01:01 00:03:12", "1969:12:31 19:00:00")),
        *((unset, False) for unset in ("2000:01:01 00:00:00", "1904:01:01 00:00:00", "2106:02:07 06:28:15")),
        *((real, True) for real in ("1970:01:01 12:00:00", "2000:01:01 00:00:30", "1985:01:01 00:00:00")),
    ],
)
def test_a_clock_that_was_never_set_gives_no_date(read, clock, kept):
    assert bool(read(exif=exif(DateTimeOriginal=clock)).taken) == kept


@pytest.mark.parametrize(
    ("clock", "taken"),
    [
        ("2019:07:04 24:11:12", "2019-07-04 00:11:12"),
        ("2019:07:04   :  :  ", "2019-07-04"),
        ("2019: 7: 4 10: 1: 2", "2019-07-04 10:01:02"),
        ("2019:07:04 10:11:12 PM", "2019-07-04"),
        ("Thu Jul 04 10:11:12 2019", "2019-07-04 10:11:12"),
        ("2019:02:30 10:11:12", ""),
    ],
)
def test_a_cameras_odd_spelling_of_a_date(read, clock, taken):
    assert read(exif=exif(DateTimeOriginal=clock)).taken == taken


@pytest.mark.parametrize(
    ("sound", "faulty"),
    [
        (b"&amp;", b"&"),
        ("ü".encode(), b"\xfc"),
        (b"B&amp;W<", b"B&amp;W\x01&#0;<"),
        (b"</x:xmpmeta>", b"</x:xmpmeta>\0junk"),
        (b"<dc:subject>", b"<odd:name>1</odd:name><dc:subject>"),
    ],
)
def test_xmp_that_is_not_quite_xml(read, sound, faulty):
    packet = xmp("B&W", "Mühle")
    assert sound in packet
    assert read(xmp=packet.replace(sound, faulty)).tags == ["B&W", "Mühle"]


def test_xmp_that_is_cut_short_is_not_guessed_at():
    with pytest.raises(BadRecord, match="damaged"):
        read_xmp(xmp("heron").partition(b"ron")[0])


@pytest.mark.parametrize(
    ("keyword", "tags"),
    [
        *((listed, ["a", "b", "c"]) for listed in (b"a; b; c", b"a, b, c", b"a\0b\0c")),
        (b"St. Paul, Minnesota", ["St. Paul, Minnesota"]),
    ],
)
def test_iptc_keywords_that_were_written_as_one(read, keyword, tags):
    assert read(iptc=iptc(keyword)).tags == tags


def test_a_path_among_the_plain_keywords_is_no_further_tag(read):
    assert read(xmp=xmp("a|b", "c|d", lr_hierarchicalSubject=["a|b"])).tags == ["c|d", "a", "b"]


def test_a_pngs_own_texts(tmp_path):
    exiftool(picture(tmp_path / "a.png"), "PNG:Title=Mill", "PNG:CreationTime=2019:07:04 10:11:12")
    record = record_in(tmp_path / "a.png")
    assert (record.title, record.taken) == ("Mill", "2019-07-04 10:11:12")


@pytest.mark.parametrize("latitude", ["33,30S", "-33.5", "33/1 30/1 0/1 S", "33 deg 30' 0.00\" S"])
def test_spellings_of_a_position_in_xmp(latitude):
    assert read_xmp(xmp(exif_GPSLatitude=latitude, exif_GPSLongitude="1,0E")).lat == -33.5


def test_extended_xmp_in_any_order_and_only_if_the_main_part_names_it(tmp_path):
    def parts(packet, guid):
        start = b"http://ns.adobe.com/xmp/extension/\0" + guid + struct.pack(">I", len(packet))
        return [start + struct.pack(">I", at) + packet[at : at + 1000] for at in range(0, len(packet), 1000)][::-1]

    segments = [*parts(xmp("more"), b"A" * 32), *parts(xmp("stale"), b"B" * 32)]
    path = with_segments(tmp_path / "a.jpg", 0xE1, *segments, xmp=xmp("main", dc_source="A" * 32))
    assert record_in(path).tags == ["main", "more"]


def test_megabytes_of_compressed_xmp_in_a_png(tmp_path):
    data, packet = picture_bytes(format="PNG"), zlib.compress(xmp("large", dc_source="x" * 3_000_000))
    path = write(
        tmp_path / "a.png", data[:33] + png_chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + packet) + data[33:]
    )
    assert record_in(path).tags == ["large"]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("RegionInfo={RegionList=[{Name=Ada,Type=Face},{Name=Rex,Type=Pet},{Type=Face}]}", {"people": ["Ada"]}),
        ("RegionInfoMP={Regions=[{PersonDisplayName=Ada}]}", {"people": ["Ada"], "tags": []}),
        ("PersonInImage=Ada", {"people": ["Ada"]}),
        ("LocationShown={City=Bergen,CountryName=Norway}", {"tags": ["Bergen", "Norway"]}),
        ("IPTC:Province-State=Vestland", {"tags": ["Vestland"]}),
        ("KeywordInfo={Hierarchy=[{Keyword=a,Children=[{Keyword=b}]}]}", {"hierarchy": [["a", "b"]]}),
        ("XMP-expressionmedia:CatalogSets=a|b", {"hierarchy": [["a", "b"]]}),
        ("XMP-microsoft:LastKeywordXMP=a/b", {"hierarchy": [["a", "b"]]}),
        (
            'XMP-acdsee:Categories=<Categories><Category Assigned="0">a<Category Assigned="1">b</Category></Category>'
            '<Category Assigned="0">c</Category></Categories>',
            {"tags": ["a", "b"], "hierarchy": [["a", "b"]]},
        ),
        ("XMP-pdf:Keywords=a, b", {"tags": ["a", "b"]}),
        ("UserComment=The old mill", {"description": "The old mill"}),
        ("UserComment=filter: 0; jpegRotation: 90", {"description": ""}),
        ("XMP:Rating=-1", {"rating": -1}),
        ("XMP-digiKam:PickLabel=1", {"rating": -1}),
        ("XMP-digiKam:PickLabel=3", {"favourite": True}),
        ("EXIF:RatingPercent=75", {"rating": 4}),
        ("EXIF:LensModel=50mm f/1.8", {"lens": "50mm f/1.8"}),
        ("EXIF:LensModel=0.0 mm f/0.0", {"lens": ""}),
        ("ImageDescription=OLYMPUS DIGITAL CAMERA", {"description": ""}),
    ],
)
def test_each_programs_fields(tmp_path, field, expected):
    exiftool(picture(tmp_path / "a.jpg"), field)
    record = record_in(tmp_path / "a.jpg")
    assert {name: getattr(record, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("make", "model", "camera"),
    [
        ("NIKON CORPORATION", "NIKON D70", "NIKON D70"),
        ("OLYMPUS IMAGING CORP.  ", "E-M5", "OLYMPUS E-M5"),
        ("Apple", "iPhone 7", "Apple iPhone 7"),
    ],
)
def test_a_camera_names_its_maker_once(read, make, model, camera):
    assert read(exif=exif(Make=make, Model=model)).camera == camera


@pytest.mark.parametrize(
    "name", ["CanonRaw.cr2", "CanonRaw.cr3", "DNG.dng", "FujiFilm.raf", "Nikon.nef", "Panasonic.rw2"]
)
def test_a_raw_files_own_metadata(tmp_path, name):
    path = tmp_path / name
    shutil.copyfile(sample(f"formats/exiftool/{name}"), path)
    exiftool(path, "XMP:Subject=Mühle", "GPSLatitude*=-33.5", "GPSLongitude*=-70.25")
    record = record_in(path, [])
    assert ("Mühle" in record.tags, record.lat, record.lon) == (True, -33.5, -70.25)
    assert record.taken and record.camera


def test_a_raw_file_is_shown_by_its_largest_preview_turned_as_it_says(tmp_path):
    previews = picture_bytes(size=(16, 8)) + b"\xff\xd8\xff\xdb noise" + picture_bytes(size=(64, 32))
    tiff = picture_bytes(format="TIFF", xmp=xmp("raw"), exif=exif(Orientation=6))
    with probed(write(tmp_path / "a.NEF", tiff + previews)) as probe:
        assert (probe.width, probe.height, read_embedded(probe, pytest.fail).tags) == (32, 64, ["raw"])
        assert isinstance(probe.image.resize((4, 4)), Image.Image)


def test_takeouts_people_favourites_and_albums_with_only_a_title():
    sidecar = parse_sidecar(b'{"title": "a.jpg", "photoTakenTime": {}, "favorited": true, "people": [{"name": "Ada"}]}')
    record = read_takeout(sidecar, "")
    assert (record.people, record.favourite, record.tags, sidecar.album) == (["Ada"], True, [], "")
    assert parse_sidecar(b'{"title": "Sylt"}').album == "Sylt"
