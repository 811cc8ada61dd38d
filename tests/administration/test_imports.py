import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from pipeline.models import Photo, Run, Source
from pipeline.pictures.originals import kept_folder

IMPORTS = "/api/admin/imports/"


def listing(*tag_lists):
    return "".join(json.dumps({"id": str(n), "tags": tags}) + "\n" for n, tags in enumerate(tag_lists)).encode()


def picture(colour, **metadata):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "JPEG", **metadata)
    return file.getvalue()


@pytest.fixture
def upload(api, work):
    def send(name, content):
        started = api.post(IMPORTS, {"files": [SimpleUploadedFile(name, content)]}, format="multipart")
        work()
        return api.get(started["Location"]).json()

    return send


def count(api, tag=None):
    return api.get("/api/browse/", {"tag": tag} if tag else {}).json()["count"]


def test_a_second_upload_of_a_name_updates_the_same_source(api, upload):
    assert upload("trip.jsonl", listing(["heron"]))["report"]["sources"][0]["added"] == 1
    report = upload("trip.jsonl", listing(["egret"], ["gull"]))["report"]["sources"][0]
    assert (report["added"], report["updated"], count(api, "egret")) == (1, 1, 1)
    upload("other.jsonl", listing(["heron"]))
    sources = api.get("/api/admin/sources/").json()["results"]
    assert [(source["name"], source["photos"]) for source in sources] == [("other.jsonl", 1), ("trip.jsonl", 2)]


def test_a_picture_replaces_itself_but_not_another_of_the_same_name(api, upload):
    for colour, outcome in [("red", "added"), ("blue", "added"), ("red", "unchanged"), ("blue", "unchanged")]:
        assert upload("IMG_0001.JPG", picture(colour))["report"]["sources"][0][outcome] == 1
    assert upload("IMG_0001.JPG", picture("red", comment="edited"))["report"]["sources"][0]["updated"] == 1
    assert count(api) == 2


def test_the_report_names_a_bad_line_as_text(signed_in, upload):
    run = upload("<b>.jsonl", listing(["heron"]) + b"nonsense\n")
    page = signed_in.get(f"/admin/runs/{run['id']}/").text
    assert "1 added, 1 skipped" in page and "&lt;b&gt;.jsonl, line 2" in page and "<b>" not in page


def test_what_cannot_be_imported_is_refused_before_any_run(api, signed_in, work, settings):
    duplicates = [SimpleUploadedFile("a.jsonl", b"{}") for _ in range(2)]
    assert "same name" in api.post(IMPORTS, {"files": duplicates}, format="multipart").json()["files"][0]
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    assert "at most 1 files" in api.post(IMPORTS, {"files": duplicates}, format="multipart").json()["files"][0]
    for location in ("relative", "/no/such/folder", "/" + "long" * 500):
        assert list(api.post(IMPORTS, {"locations": [location]}).json()) == ["locations"]
    assert "Choose files" in signed_in.post("/admin/import/", {"locations": "", "files": ""}).text
    assert not Run.objects.exists()


def test_a_server_folder_is_imported_again_and_removed_with_its_files_untouched(api, signed_in, work, tmp_path):
    (tmp_path / "a.jpg").write_bytes(picture("red"))
    signed_in.post("/admin/import/", {"locations": str(tmp_path)})
    work()
    source = f"/api/admin/sources/{Source.objects.get().pk}/"
    (tmp_path / "b.jpg").write_bytes(picture("blue"))
    assert api.post(f"{source}reimport/").json() == api.post(f"{source}reimport/").json()
    assert "under way" in api.delete(source).json()["detail"]
    work()
    assert count(api) == 2
    assert [api.delete(source).status_code for _ in range(2)] == [202, 404]
    work()
    assert (count(api), len(list(tmp_path.iterdir()))) == (0, 2)


def test_removing_an_uploaded_source_deletes_the_copy(signed_in, upload, django_capture_on_commit_callbacks):
    upload("trip.jsonl", listing(["heron"]))
    with django_capture_on_commit_callbacks(execute=True):
        signed_in.post(f"/admin/sources/{Source.objects.get().pk}/remove/")
    assert not Photo.objects.exists() and not list(kept_folder().rglob("*.jsonl"))


def test_edits_and_removals_show_in_browsing_and_outlast_an_import(api, signed_in, upload, work):
    upload("trip.jsonl", listing(["heron", "typo"], ["gull"]))
    edited, removed = Photo.objects.order_by("key")
    signed_in.post(f"/admin/photos/{edited.pk}/", {"tags": "heron\r\nGrey Heron\r\n"})
    assert [api.delete(f"/api/admin/photos/{removed.pk}/").status_code for _ in range(2)] == [204, 204]
    work()
    assert (count(api), count(api, "grey heron")) == (1, 1)
    assert api.get("/api/admin/sources/").json()["results"][0]["photos"] == 1
    upload("trip.jsonl", listing(["heron", "typo", "lake"], ["gull", "sea"]))
    assert sorted(api.get(f"/api/admin/photos/{edited.pk}/").json()["tags"]) == ["Grey Heron", "heron", "lake"]
    assert count(api) == 1
    assert not api.patch(f"/api/admin/photos/{removed.pk}/", {"removed": False}).json()["removed"]
    work()
    assert count(api, "sea") == 1


def test_an_edit_that_changes_nothing_or_is_refused_starts_no_run(api, signed_in, birds, work):
    photo, runs = Photo.objects.earliest("pk"), Run.objects.count()
    assert api.patch(f"/api/admin/photos/{photo.pk}/", {"tags": photo.tag_list}).status_code == 200
    page = signed_in.post(f"/admin/photos/{photo.pk}/", {"tags": "kept in the form\n" + "x" * 600}).text
    assert "characters" in page and "kept in the form" in page
    assert Run.objects.count() == runs


def test_an_uploads_report_names_its_files_as_they_were_sent(api, signed_in, work, data):
    sent = {"a.jpg": picture("red"), "empty.jpg": b"", "bad.jpg": b"junk", "bad.zip": b"junk", "clip.mp4": b"x"}
    sent["list.csv"] = b"File,Title\na.jpg,Red\ngone.jpg,Lost\n"
    files = [SimpleUploadedFile(name, content) for name, content in sent.items()]
    run = api.post(IMPORTS, {"files": files}, format="multipart").json()["id"]
    work()
    page = signed_in.get(f"/admin/runs/{run}/").text
    for said in ("empty.jpg is empty", "bad.jpg: it is not a picture", "bad.zip is damaged", "Left out: 1 video"):
        assert said in page
    pages = page + signed_in.get("/admin/").text + signed_in.get("/admin/import/").text
    assert [word for word in (str(data), "originals/", "uploaded-pictures") if word in pages] == []
