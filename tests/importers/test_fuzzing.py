"""Whatever a file holds, an import ends with a report or a sentence, and stores only what can be served."""

import json
import tempfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipeline.core.corpus import Corpus
from pipeline.core.errors import ClassTagError
from pipeline.core.records import PhotoRecord
from pipeline.exporters.sidecar_content import sidecar
from pipeline.importers.dates import read_date
from pipeline.importers.spelled_dates import spelled_date
from pipeline.library.loading import load_corpus
from pipeline.models import Photo, Source
from pipeline.models.columns import record_in
from pipeline.pictures.thumbnails import NoPicture, thumbnail
from tests.importers import test_flickr_files, test_takeout, test_vocabularies
from tests.importers.making import exif, iptc, picture, picture_bytes, run, write, xmp

pytestmark = pytest.mark.django_db
XMP = xmp("cat", lr_hierarchicalSubject=["a|b"], exif_GPSLatitude="48,51.5N", exif_GPSLongitude="2,21E")
BLOCKS = {"xmp": XMP, "iptc": iptc(b"M\xfchle"), "exif": exif((1, 2), DateTimeOriginal="2018:09:10 12:16:13")}


def small_zip():
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(ZipInfo("in/b.jsonl"), '{"id": 1, "tags": []}', ZIP_DEFLATED)
    return file.getvalue()


SEEDS = {
    **{
        f"b.{format}": picture_bytes(format=format, size=(4, 4), **BLOCKS) for format in ("jpeg", "png", "webp", "tiff")
    },
    "b.zip": small_zip(),
    "a.xmp": XMP,
    "a.jpg.json": test_takeout.sidecar(geoData={"latitude": 1, "longitude": 2}).encode(),
    "photo_12345678.json": test_flickr_files.record("12345678", "public", test_flickr_files.GEO).encode(),
    "yfcc.tsv": test_flickr_files.yfcc_row("1").encode(),
    "b.csv": b'id,tags,date,lat,lon,path\n1,"a, b",24/7/2015 3:05 PM,33 deg 30\' S,"2,5",a.jpg\n',
    "b.txt": test_vocabularies.KEYWORDS.encode(),
    "b.ttl": test_vocabularies.SKOS.encode(),
}
PIECES = st.binary(max_size=4) | st.sampled_from(
    [b'"', b"\n", b"\\ud800", b"\\u0000", b"9" * 30, b"1e999", b"-", b"\xff\xff"]
)
TEXT = st.text(st.characters(exclude_categories=[]), max_size=8)
VALUES = st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.lists(TEXT | st.integers(), max_size=3)
quick = settings(max_examples=25, suppress_health_check=list(HealthCheck))


def survives(name, content):
    Source.objects.all().delete()
    with tempfile.TemporaryDirectory() as folder:
        picture(Path(folder, "a.jpg"))
        path = write(Path(folder, name), content)
        with suppress(ClassTagError):
            run(path.parent if path.suffix in (".xmp", ".json") else path)
        for photo in Photo.objects.all():
            assert photo.taken == read_date(photo.taken)
            assert photo.url.lower().startswith(("http://", "https://")) or not photo.url
            assert photo.lat is None or (abs(photo.lat) <= 90 and abs(photo.lon) <= 180)
            assert sidecar(record_in(photo), [], PhotoRecord())
            with suppress(NoPicture):
                thumbnail(photo, "grid")
    assert isinstance(load_corpus(), Corpus)


@pytest.mark.parametrize("name", SEEDS)
@quick
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 4), PIECES), min_size=1, max_size=4))
def test_damaged_files(name, splices):
    content = SEEDS[name]
    for share, cut, piece in splices:
        at = int(share * len(content))
        content = content[:at] + piece + content[at + cut :]
    survives(name, content)


@quick
@given(st.lists(st.dictionaries(st.sampled_from(PhotoRecord.__struct_fields__), VALUES, max_size=3), max_size=20))
def test_any_value_in_any_field(changes):
    survives("b.jsonl", "\n".join(json.dumps({"id": n, "tags": [], **change}) for n, change in enumerate(changes)))


@given(st.text("0123456789-/.:, TZ+JulPM", max_size=20))
def test_a_date_is_read_into_the_stored_form_or_left_alone(text):
    date = spelled_date(text, "dmy")
    assert date == text or date == read_date(date)
