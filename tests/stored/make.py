"""Writes the data folder that this release leaves for later ones to open: `python -m tests.stored.make 0.2.0`."""

import json
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.installation import Installation

KEPT = ["classtag.sqlite3", "database.json", "originals", "secret-key", "snapshots", "vocabularies"]
PHOTOS = [
    {
        "id": "1",
        "tags": ["Heron", "Bird", "Italy"],
        "owner": "a",
        "taken": "2015-07-04 10:11:12",
        "lat": 45.8,
        "lon": 9.08,
    },
    {"id": "2", "tags": ["swan", "Bird", "Mühle"], "title": "Two <swans>", "taken": "2016", "license": "CC0"},
    {"id": "3", "tags": ["secret", "swan"], "private": True, "url": "https://example.org/3.jpg"},
    {"id": "4", "tags": ["removed"]},
]
KEYWORDS = "Pets\n\tRex\n\t\t{Rexy}\n"
WORK = """
from moderation.deciding import TreeEdit, Verdict, edit
from tests.importers.making import edit_tags, remove_photo
admin = User.objects.get()
edit(admin, TreeEdit(Verdict.RENAME, "tag:swan", label="Mute swan"))
edit(admin, TreeEdit(Verdict.MOVE, "tag:mühle", "tag:italy", Facet.WHERE))
edit_tags(Photo.objects.get(key="1"), ["Heron", "Bird", "Italy", "edited"])
remove_photo(Photo.objects.get(key="4"))
"""
# Since 0.2.0. The files are uploads, so that the folder holds them and they can be imported again.
UPLOADS = """
from pathlib import Path
from tests.importers.making import picture, upload, write, xmp, zipped
files = [picture(Path(f"{name}.jpg"), name, "Tree") for name in ("oak", "elm", "ash", "yew")]
upload(
    *files,
    write(Path("oak.xmp"), xmp(xmp_Rating="4", lr_hierarchicalSubject=["Garden|oak"])),
    write(Path("list.csv"), "File,Title,Date,Private\\nelm.jpg,Elm,01/02/2024,yes\\nyew.jpg,Yew,03/02/2024,yes\\n"),
    date_order="dmy",
)
upload(zipped(Path("best.zip"), {"best/oak.jpg": files[0].read_bytes()}))
"""
LATER_WORK = """
from moderation.deciding import answer
from moderation.inputs import Answer
from moderation.undoing import undo as undo_decisions
from pipeline.core.questions import Question, QuestionKind
from pipeline.library.editing import edit_photos, undo
from pipeline.library.edits import Edit
oak, ash, yew = (Photo.objects.get(file_name=f"{name}.jpg").pk for name in ("oak", "ash", "yew"))
edit_photos([oak, ash], Edit(added=["autumn"], fields={"taken": "2020-10"}), admin)
undo(edit_photos([oak], Edit(private=True), admin), admin)
edit_photos([yew], Edit(private=False), admin)
SavedSelection.objects.create(by=admin, name="Our autumn", query="tag=autumn", on_front_page=True)
answer(admin, Answer(Question(QuestionKind.SENSE, "tag:tree"), Verdict.CHECKED, photos=[oak, ash], wrong=[ash]))
undo_decisions(admin, [edit(admin, TreeEdit(Verdict.HIDE, "tag:heron")).pk])
"""


def main(release):
    with tempfile.TemporaryDirectory() as scratch:
        classtag = Installation(Path(scratch))
        (classtag.folder / "photos.jsonl").write_text("".join(json.dumps(photo) + "\n" for photo in PHOTOS))
        (classtag.folder / "keywords.txt").write_text(KEYWORDS)
        classtag.run("import", "photos.jsonl", "keywords.txt")
        classtag.python(UPLOADS)
        classtag.run("train")
        token = classtag.admin_token()
        classtag.python(f"from pipeline.core.categories import Facet\n{WORK}{LATER_WORK}")
        classtag.run("train")
        (classtag.folder / "expected.json").write_text(
            json.dumps({"token": token, "photos": classtag.export("photos")})
        )
        classtag.python(
            "from django.db import connection; connection.cursor().execute('PRAGMA wal_checkpoint(TRUNCATE)')"
        )
        with tarfile.open(Path(__file__).with_name(f"{release}.tar.xz"), "x:xz") as archive:
            for name in ["expected.json", *(f"data/{kept}" for kept in KEPT)]:
                archive.add(classtag.folder / name, name)


if __name__ == "__main__":
    main(sys.argv[1])
