"""A stand-in for the model, so that the tests need no download: a picture's pixels spell out what it shows.

Its vectors are made from the real vectors of the questions, so everything after the model is the real thing.
"""

import json
import zlib
from functools import cache

import numpy as np
from PIL import Image

from pipeline.importers.options import ImportOptions
from pipeline.index.filters import Under
from pipeline.knowledge.siglip import VIEWS, unit
from pipeline.library.serving import current
from pipeline.models import Photo, Run
from pipeline.runs.execute import run_now
from pipeline.runs.options import PicturesOptions
from pipeline.sight.things import things

SCENES = {}  # by the size of their pictures, which thumbnails keep


@cache
def _space():
    vectors = things().vectors
    centre = vectors.mean(axis=0)
    return dict(zip(things().questions, vectors, strict=True)), centre, np.linalg.svd(vectors, False)[2][-24:]


def text_vector(text):
    """One that the things lack is near its last word, with something of its own."""
    known, centre, _ = _space()
    text = text.removeprefix("this is a photo of ").removesuffix(".")
    if text in known:
        return known[text]
    own = unit(np.random.default_rng(zlib.crc32(text.encode())).normal(size=len(centre)))
    return unit(known.get(text.split()[-1], centre) + 0.4 * own)


def picture_vector(shows, style):
    """`shows` has a cosine for each text. Pictures of one style look alike, in ways that no question asks about."""
    _, centre, unasked = _space()
    texts = np.array([*map(text_vector, shows), centre])
    said = np.linalg.lstsq(texts, np.array([*shows.values(), 0.01]))[0]
    rest = unit(np.random.default_rng(style).normal(size=len(unasked))) @ unasked
    rest = unit(rest - np.linalg.lstsq(texts, texts @ rest)[0])
    return unit(said + rest * np.sqrt(max(1 - said @ said, 0)))


class PictureEncoder:
    calls = 0

    def encode(self, picture):
        PictureEncoder.calls += 1
        return np.tile(picture_vector(*SCENES[picture.size]), (VIEWS, 1))


class TextEncoder:
    def __init__(self, shared=False):
        self.encode = text_vector


def photo(name, shows, *tags, style=None, **fields):
    return {
        "id": name,
        "shows": {shows: 0.15} if isinstance(shows, str) else shows,
        "style": style,
        "tags": tags,
    } | fields


def add(folder, *photos):
    """Paint and import them."""
    folder.mkdir(exist_ok=True)
    rows = []
    for given in photos:
        number, row = len(SCENES), dict(given, path=f"{given['id']}.png")
        size = 16 + number % 300, 16 + number // 300
        shows, style = row.pop("shows"), row.pop("style")
        SCENES[size] = shows, zlib.crc32(row["id"].encode()) if style is None else style
        Image.effect_noise(size, 50).save(folder / row["path"])
        rows.append(json.dumps(row))
    listing = folder / f"{photos[0]['id']}.jsonl"
    listing.write_text("\n".join(rows))
    run_now(Run.Kind.IMPORT, ImportOptions([str(listing)]))


def look(**options):
    return run_now(Run.Kind.PICTURES, PicturesOptions(**{"on": True} | options))


def key_of(name):
    return Photo.objects.get(key=name).pk


def names(ids):
    keys = dict(Photo.objects.values_list("pk", "key"))
    return [keys[pk] for pk in ids]


def under(term, *more, admin=False):
    return sorted(names(current().tree.catalogue(admin).select([Under(term), *more]).ids().tolist()))
