import json
import zipfile

import pytest
from django.core import serializers

from pipeline.core.errors import ClassTagError
from pipeline.library.backup import back_up, models
from pipeline.library.restoring import restore
from pipeline.models import Decision, Photo, Source
from tests.importers.making import edit_tags, jsonl, only_photo, picture_bytes, run, write, zipped
from tests.importers.test_jsonlines import FULL
from tests.installation import Installation

pytestmark = pytest.mark.django_db(transaction=True)
DECIDE = """
from pipeline.models import *
from tests.importers.making import edit_tags
ruling = {"action": "approve", "term": "tag:heron", "other": "tag:paris", "facet": "what"}
Decision.objects.create(by=User.objects.create_user("ana"), verdict="correct", rulings=[ruling])
edit_tags(Photo.objects.get(key="a.jpg"), ["heron"])
"""
RECALL = """
from pipeline.models import *
from pipeline.pictures.thumbnails import thumbnail
photo = Photo.objects.get(key="a.jpg")
print(Decision.objects.get().at, Decision.objects.get().by, photo.edits, thumbnail(photo, "grid").name)
"""


def everything():
    return serializers.serialize("python", [row for model in models() for row in model.objects.order_by("pk")])


@pytest.fixture
def backup(tmp_path, moderator):
    run(zipped(tmp_path / "holiday.zip", {"a.jpg": picture_bytes()}))
    edit_tags(only_photo(), ["heron"])
    Decision.objects.create(by=moderator, verdict="correct", rulings=[{"action": "hide", "term": "tag:x"}])
    back_up(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_every_row_comes_back_and_only_when_replacing_is_asked_for(backup):
    before = everything()
    Source.objects.all().delete()
    with pytest.raises(ClassTagError, match="--replace"):
        restore(backup)
    restore(backup, replace=True)
    assert everything() == before
    assert backup.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("manifest.json", lambda data: data.replace(b'"format":1', b'"format":2'), "newer version"),
        ("manifest.json", lambda data: data.replace(b"originals/", b"../"), "not in a folder of the library"),
        ("tables/pipeline_photo.jsonl", lambda data: data[:-9], "damaged"),
        ("tables/pipeline_user.jsonl", lambda data: b"", "damaged"),
    ],
)
def test_a_faulty_backup_changes_nothing(backup, member, change, message):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    before = everything()
    with pytest.raises(ClassTagError, match=message):
        restore(zipped(backup, members | {member: change(members[member])}), replace=True)
    assert everything() == before


def test_a_column_newer_than_the_backup_takes_its_default(backup):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    assert manifest["tables"]["pipeline_photo"].pop() == "edits"
    row = json.dumps(json.loads(members["tables/pipeline_photo.jsonl"])[:-1])
    older = members | {"manifest.json": json.dumps(manifest), "tables/pipeline_photo.jsonl": row}
    restore(zipped(backup, older), replace=True)
    assert Photo.objects.values_list("tags", "edits").get() == ("heron", None)


def test_importing_a_backup_points_to_restoring_it(backup):
    with pytest.raises(ClassTagError, match="classtag restore"):
        run(backup)


def test_another_file_is_refused(tmp_path):
    with pytest.raises(ClassTagError, match="not a ClassTag backup"):
        restore(write(tmp_path / "notes.zip", "notes"))


def test_a_library_moves_to_postgresql_works_there_and_moves_back(tmp_path, postgres_url):
    first, last = Installation(tmp_path / "first"), Installation(tmp_path / "last")
    postgres = Installation(tmp_path / "postgres", DATABASE_URL=postgres_url)
    archive = zipped(tmp_path / "holiday.zip", {"a.jpg": picture_bytes()})
    first.run("import", archive, jsonl(tmp_path / "p.jsonl", FULL))
    archive.unlink()
    first.python(DECIDE)
    first.run("backup", tmp_path / "first.zip")

    postgres.run("restore", tmp_path / "first.zip")
    odd = {"id": 'a\t"\\N', "tags": ["\\N", "n\0ul"]}
    said = postgres.run("import", jsonl(tmp_path / "p.jsonl", FULL | {"title": "New"}, odd)).stderr
    assert "1 added, 1 updated" in said
    postgres.run("backup", tmp_path / "postgres.zip")

    last.run("restore", tmp_path / "postgres.zip")
    assert last.python(RECALL) == first.python(RECALL)
    photos = [(photo["id"], photo["tags"]) for photo in last.export("photos")]
    assert photos == [("1", FULL["tags"]), (odd["id"], ["\\N", "nul"]), ("a.jpg", ["heron"])]
    assert any(row["status"] == "approved" and row["shown"] for row in last.export("relations"))
