import io
import json

from pipeline.simulation.community import WORLD, Community
from pipeline.simulation.pictures import paint


def written(community):
    file = io.BytesIO()
    community.write(file)
    return file.getvalue()


def test_the_seed_decides_the_photos():
    assert written(Community(200, seed=1)) == written(Community(200, seed=1)) != written(Community(200, seed=2))


def test_the_file_and_the_corpus_hold_the_same_tags():
    community = Community(300)
    photos = [json.loads(line) for line in written(community).splitlines()]
    corpus = community.corpus()
    assert len(photos) == len(corpus) == 300
    assert {tag.lower() for photo in photos for tag in photo["tags"]} == set(corpus.tags)


def test_every_subject_shows_in_its_picture():
    for terrain, paths in WORLD["subjects"].items():
        empty = paint(1, terrain, "summer", "", "").tobytes()
        for path in paths:
            assert paint(1, terrain, "summer", "", path.split(" > ")[0]).tobytes() != empty
