"""The same files give the same library: in any order, any number of times, by command, upload or Import again."""

import json
import os
import random
import shutil

import pytest
from msgspec.structs import replace

from pipeline.library.changes import keys_in
from pipeline.models import Change, Photo, Source
from pipeline.models.columns import record_in
from tests.importers.making import import_again, jsonl, picture_bytes, run, run_all, upload, write, xmp, zipped

pytestmark = pytest.mark.django_db
WORDS = ["heron", "gull", "lake", "snow", "oak", "boat", "fog", "tulip"]


class Collection:
    """Pictures, and several sources that speak of them. It knows which pictures some source makes private."""

    def __init__(self, root, seed):
        self.random, self.private = random.Random(seed), set()
        self.pictures = {f"p{n}.jpg": picture_bytes(f"{seed} {n}", xmp=xmp(f"own{n}", *self.words())) for n in range(7)}
        album = root / "album"
        for name in self.pictures:
            write(album / name, self.pictures[name])
        for name in self.some(3):
            write(album / f"{name}.xmp", xmp(*self.words(), xmp_Rating="-1" if self.hides(name) else "3"))
        self.sheet(album / "catalogue.csv")
        copies = {f"best/{name}": self.pictures[name] for name in self.some(3)}
        renamed = {f"copy of {name}": self.pictures[name] for name in self.some(2)}
        records = [{"id": n, "tags": self.words(), "title": f"Remote {n}"} for n in range(4)]
        older = jsonl(root / "lists" / "2023.jsonl", *records[:3])
        os.utime(older, (10**9, 10**9))
        self.locations = [
            album,
            zipped(root / "Photos.zip", copies | renamed),
            *self.takeout(root),
            older,
            jsonl(root / "lists" / "2024.jsonl", records[0] | {"private": True}, *records[1:]),
            jsonl(root / "lists" / "other.jsonl", *({"id": n, "tags": [f"other{n}"]} for n in range(3))),
            write(root / "lists" / "rows.csv", "title,tags\nOne,first\nTwo,second\nTwo,second\n"),
        ]

    def words(self):
        return self.random.sample(WORDS, 2)

    def some(self, count):
        return self.random.sample(sorted(self.pictures), count)

    def hides(self, name):
        if hidden := self.random.random() < 0.3:
            self.private.add(f"own{name[1]}")
        return hidden

    def sheet(self, path):
        rows = []
        for name in self.some(3):
            spelled, words = self.random.choice([name, name.upper()]), ";".join(self.words())
            rows.append(f"{spelled},Title of {name},{words},{int(self.hides(name))}")
        write(path, "\n".join(["File,Title,Keywords,Private", *rows]))

    def takeout(self, root):
        year, names = "Takeout/Google Photos/Photos from 2020", self.some(3)
        taken = {"photoTakenTime": {"timestamp": "1590000000"}}
        records = {f"{year}/{n}.json": json.dumps({"title": n, "archived": self.hides(n), **taken}) for n in names}
        pictures = {f"{year}/{name}": self.pictures[name] for name in names}
        return [
            zipped(root / f"takeout-20240101T000000Z-00{n}.zip", part) for n, part in enumerate([pictures, records])
        ]


def library():
    """Without what depends on the route: which copy gives the picture, and what its source calls it."""
    records = [(record_in(photo), photo.fingerprint) for photo in Photo.objects.visible(admin=True)]
    return sorted(repr((replace(one, tags=sorted(one.tags), folders=[]), pixels)) for one, pixels in records)


def rows():
    return {row["id"]: row for row in Photo.objects.values()}


def by_upload(location):
    upload(*(sorted(location.iterdir()) if location.is_dir() else [location]))


def file_by_file(location):
    run_all(sorted(location.iterdir(), reverse=True) if location.is_dir() else [location])


@pytest.mark.parametrize("seed", range(6))
def test_any_order_and_route_gives_the_same_library(tmp_path, data, seed):
    files = Collection(tmp_path, seed)
    run_all(files.locations)
    expected = library()
    assert len(expected) == 7 + 4 + 3 + 3
    hidden = {tag for photo in Photo.objects.filter(private=True) for tag in photo.tag_list if tag.startswith("own")}
    assert hidden == files.private

    for _ in range(2):
        Source.objects.all().delete()
        shutil.rmtree(data / "originals")
        steps = files.locations + files.random.choices(files.locations, k=3)
        files.random.shuffle(steps)
        for location in steps:
            before, last = rows(), Change.objects.latest("pk").pk
            # The parts of a Takeout find each other by their names, whatever their route.
            files.random.choice([run, by_upload, file_by_file])(location)
            sources = list(Source.objects.order_by("pk"))
            import_again(files.random.sample(sources, min(len(sources), 1)))
            after = rows()
            logged = keys_in(one for change in Change.objects.filter(pk__gt=last) for one in change.photos)
            assert {pk for pk in before | after if before.get(pk) != after.get(pk)} <= set(logged.tolist())
        assert library() == expected
        settled = rows()
        import_again()
        assert rows() == settled
