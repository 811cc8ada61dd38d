import bz2
import gzip
import json

import pytest

from pipeline.core.errors import ClassTagError
from pipeline.importers import streams
from pipeline.models import Source
from tests.importers.making import all_tags, jsonl, only_photo, photos, picture, run, write

pytestmark = pytest.mark.django_db

FULL = {
    "id": "1",
    "tags": ["Paris", "St. Paul, Minnesota"],
    "owner": "ana",
    "title": "<b>A title</b>",
    "description": "Two\nlines",
    "taken": "2015-07-04 10:11:12",
    "uploaded": "2016-01",
    "lat": 48.85,
    "lon": -2.35,
    "license": "CC0",
    "url": "https://example.org/1.jpg",
    "page_url": "http://example.org/1",
    "private": True,
}


@pytest.mark.parametrize(("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress)])
def test_every_field_arrives_and_a_second_import_changes_nothing(tmp_path, suffix, pack):
    path = write(tmp_path / f"photos.jsonl{suffix}", pack(json.dumps(FULL).encode()))
    assert run(path).added == 1
    photo = only_photo()
    assert {"id": photo.key, "tags": photo.tag_list} | {name: getattr(photo, name) for name in list(FULL)[2:]} == FULL
    again = run(path)
    assert (again.unchanged, again.changed) == (1, False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{broken", "not JSON"),
        (b'{"tags": []}', "`id`"),
        (b'{"id": " ", "tags": []}', "id is empty"),
        (b'{"id": "x", "tags": "cat"}', "tags"),
        (b'{"id": "x", "tags": [], "private": "perhaps"}', "private"),
        (b'{"id": "x", "tags": ["M\xfchle"]}', "UTF-8"),
        (b"[" * 100_000, "nested"),
        (json.dumps({"id": "x", "tags": ["t"] * 10_001}).encode(), "10,000 tags"),
        (b"x" * (streams.MAX_LINE + 1), "longer than 8 MB"),
    ],
    ids=range(9),
)
def test_a_bad_record_is_reported_with_its_line_and_the_rest_goes_in(tmp_path, line, cause):
    path = write(tmp_path / "p.jsonl", b'{"id": 1, "tags": []}\n\n' + line + b'\n{"id": 2, "tags": []}')
    (problem,) = run(path).problems
    assert (problem.file, problem.line, problem.skipped) == (str(path), 3, True)
    assert cause in problem.cause
    assert set(photos()) == {"1", "2"}


@pytest.mark.parametrize(
    "fault",
    [
        {"url": "javascript:alert(1)"},
        {"url": "java\nscript://example.org/"},
        {"page_url": "file:///etc/hostname"},
        {"page_url": "//example.org/"},
        {"lat": 91, "lon": 0},
        {"lat": 12},
        {"taken": "2015-02-30"},
    ],
)
def test_a_faulty_field_is_left_out_with_a_warning(tmp_path, fault):
    report = run(jsonl(tmp_path / "p.jsonl", {"id": "1", "tags": ["cat"], **fault}))
    assert (report.added, report.warnings) == (1, 1)
    assert not any(getattr(only_photo(), name) for name in fault)


def test_what_other_programs_write_is_understood(tmp_path):
    line = '\ufeff{"id": 7, "tags": [2015, null, " a\\n b ", "n\\u0000ul", "\\ud83d"], "lat": NaN, "lon": NaN, '
    report = run(write(tmp_path / "p.jsonl", line + '"title": null, "uploaded": 1436004672}\r\n'))
    assert report.problems == []
    photo = only_photo()
    assert (photo.tag_list, photo.uploaded) == (["2015", "a b", "nul", "\ufffd"], "2015-07-04 10:11:12")


@pytest.mark.parametrize(("lat", "position"), [("44.5", (44.5, -110.2)), ("445", (None, None))])
def test_machine_tags_give_a_position_unless_squashed(tmp_path, lat, position):
    report = run(jsonl(tmp_path / "p.jsonl", {"id": 1, "tags": [f"geo:lat={lat}", "geo:long=-110.2"]}))
    assert (report.problems, (only_photo().lat, only_photo().lon)) == ([], position)


def test_a_json_list_is_read_too(tmp_path):
    assert run(write(tmp_path / "photos.json", json.dumps([FULL, 3], indent=2))).summary == "1 added, 1 skipped"


@pytest.mark.parametrize(("indent", "between"), [(2, "\n"), (None, ",\n")])
def test_records_that_are_indented_or_parted_by_commas(tmp_path, indent, between):
    records = [{"id": 1, "tags": None, "taken": "1970-01-01 00:00:00", "latitude": 1}, {"id": 2, "tags": ["a"]}]
    report = run(write(tmp_path / "p.jsonl", between.join(json.dumps(one, indent=indent) for one in records)))
    assert (report.summary, photos()["1"].taken) == ("2 added", "")
    assert str(report.tables[0]).endswith("ignored “latitude”")


def test_a_truncated_file_gives_what_came_before(tmp_path):
    lines = "".join(json.dumps({"id": number, "tags": [str(number**3)]}) + "\n" for number in range(2000))
    report = run(write(tmp_path / "p.jsonl.gz", gzip.compress(lines.encode())[:-500]))
    assert 1800 < report.added < 2000
    assert report.problems[0].line == report.added + 1


def test_a_compression_bomb_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "ANY_EXPANSION_BELOW", 2**20)
    report = run(write(tmp_path / "p.jsonl.bz2", bz2.compress(b" " * 2**21)))
    assert "times its size" in report.problems[0].cause


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(ClassTagError, match="no file or folder"):
        run(tmp_path / "nothing.jsonl")


def test_a_path_cannot_leave_the_folder(tmp_path):
    secret = picture(tmp_path / "secret.jpg")
    picture(tmp_path / "set" / "sub" / "in.jpg")
    (tmp_path / "set" / "link.jpg").symlink_to(secret)
    paths = ["../secret.jpg", str(secret), "link.jpg", "..\\secret.jpg", "a\0.jpg", "sub/in.jpg", "sub\\in.jpg"]
    report = run(jsonl(tmp_path / "set" / "p.jsonl", *({"id": n, "tags": [], "path": p} for n, p in enumerate(paths))))
    assert report.warnings == 5
    assert {key: photo.width for key, photo in photos().items() if photo.path} == {"5": 24, "6": 24}


def test_a_repeated_id_is_reported_and_the_last_stands(tmp_path):
    report = run(jsonl(tmp_path / "p.jsonl", {"id": 1, "tags": ["a"]}, {"id": 1, "tags": ["b"]}))
    assert ("repeated" in report.problems[0].cause, all_tags()) == (True, [["b"]])


class TestSources:
    def records(self, *tags):
        return [{"id": number, "tags": [tag]} for number, tag in enumerate(tags)]

    def test_equal_ids_from_different_files_do_not_collide(self, tmp_path):
        run(jsonl(tmp_path / "a.jsonl", *self.records("cat", "dog", "owl")))
        run(jsonl(tmp_path / "b.jsonl", *self.records("cat", "oak", "elm")))
        assert len(all_tags()) == 6

    def test_a_copy_adds_nothing(self, tmp_path):
        run(jsonl(tmp_path / "a.jsonl", *self.records("cat", "dog")))
        assert not run(jsonl(tmp_path / "copy.jsonl", *self.records("cat", "dog"))).changed
        assert all_tags() == [["cat"], ["dog"]]

    def test_a_newer_export_updates_the_older(self, tmp_path):
        run(jsonl(tmp_path / "2023.jsonl", *self.records("cat", "dog", "owl")))
        newer = self.records("cat", "dog", "barn owl", "fox")
        newer[0]["private"] = True
        assert run(jsonl(tmp_path / "2024.jsonl", *newer)).summary == "1 added, 2 updated, 1 unchanged"
        assert photos()["0"].private

    def test_an_older_copy_does_not_make_a_private_photo_public(self, tmp_path):
        run(jsonl(tmp_path / "new.jsonl", FULL))
        run(jsonl(tmp_path / "old.jsonl", FULL | {"private": False}))
        assert only_photo().private

    def test_a_moved_file_takes_its_source_and_its_pictures_along(self, tmp_path):
        picture(tmp_path / "old" / "a.jpg")
        run(jsonl(tmp_path / "old" / "p.jsonl", {"id": 1, "tags": ["cat"], "path": "a.jpg"}))
        (tmp_path / "old").rename(tmp_path / "new")
        assert run(tmp_path / "new" / "p.jsonl").summary == "1 moved"
        assert only_photo().path == str(tmp_path / "new" / "a.jpg")
        assert Source.objects.get().location == str(tmp_path / "new" / "p.jsonl")

    def test_pictures_out_of_reach_keep_their_sizes(self, tmp_path):
        picture(tmp_path / "disk" / "a.jpg")
        run(jsonl(tmp_path / "p.jsonl", {"id": 1, "tags": ["cat"], "path": "disk/a.jpg"}))
        (tmp_path / "disk" / "a.jpg").unlink()
        run(jsonl(tmp_path / "p.jsonl", {"id": 1, "tags": ["lynx"], "path": "disk/a.jpg"}))
        assert (only_photo().tags, only_photo().width) == ("lynx", 24)


@pytest.mark.parametrize(
    ("written", "taken"), [("24/07/2015", "2015-07-24"), ("July 4, 2015", "2015-07-04"), ("01/02/2024", "")]
)
def test_a_spelled_date_is_read_unless_it_is_ambiguous(tmp_path, written, taken):
    report = run(jsonl(tmp_path / "p.jsonl", {"id": 1, "tags": [], "taken": written}))
    assert (only_photo().taken, report.warnings) == (taken, not taken)


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\r"), ("utf-16", "\r\n")])
def test_other_line_ends_and_utf_16(tmp_path, encoding, end):
    run(write(tmp_path / "p.jsonl", f'{{"id": 1, "tags": ["é"]}}{end}{{"id": 2, "tags": ["b"]}}'.encode(encoding)))
    assert all_tags() == [["b"], ["é"]]


def test_the_case_of_a_name_does_not_matter(tmp_path):
    run(jsonl(tmp_path / "a.jsonl", {"id": "1", "tags": ["a"], "Private": True, "TITLE": "Mine"}))
    assert (only_photo().private, only_photo().title) == (True, "Mine")
