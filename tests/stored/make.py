"""Writes the data folder that this release leaves for later ones to open: `python -m tests.stored.make`."""

import json
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.installation import Installation

KEPT = ["classtag.sqlite3", "secret-key", "snapshots", "vocabularies"]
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


def main():
    with tempfile.TemporaryDirectory() as scratch:
        classtag = Installation(Path(scratch))
        (classtag.folder / "photos.jsonl").write_text("".join(json.dumps(photo) + "\n" for photo in PHOTOS))
        (classtag.folder / "keywords.txt").write_text(KEYWORDS)
        classtag.run("import", "photos.jsonl", "keywords.txt")
        classtag.run("train")
        token = classtag.admin_token()
        classtag.python(f"from pipeline.core.categories import Facet\n{WORK}")
        classtag.run("train")
        (classtag.folder / "expected.json").write_text(
            json.dumps({"token": token, "photos": classtag.export("photos")})
        )
        classtag.python(
            "from django.db import connection; connection.cursor().execute('PRAGMA wal_checkpoint(TRUNCATE)')"
        )
        with tarfile.open(Path(__file__).with_name(f"{version('classtag')}.tar.xz"), "w:xz") as archive:
            for name in ["expected.json", *(f"data/{kept}" for kept in KEPT)]:
                archive.add(classtag.folder / name, name)


if __name__ == "__main__":
    main()
