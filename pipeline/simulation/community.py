"""Photographers go on shoots, and tag what they see more or less thoroughly."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pipeline.core.corpus import COLUMNS, Corpus

WORLD = tomllib.loads(Path(__file__).with_name("world.toml").read_text("utf-8"))
BATCH = 100_000
PHOTOS_A_SHOOT = 5
PHOTOS_AN_OWNER = 25
SEASONS = ["winter", "spring", "summer", "autumn"]
LIGHTS = {"": 12, "clouds": 14, "fog": 8, "sunrise": 6, "sunset": 19, "night": 22}  # and the hour of each
LIGHT_SHARES = [0.4, 0.16, 0.06, 0.1, 0.2, 0.08]
type Codes = NDArray[np.int32]


class Community:
    """The same size and seed give the same photos. A `worldwide` one also has a long tail of towns and subjects."""

    def __init__(self, photos: int, seed: int = 0, worldwide: bool = False) -> None:
        self.photos, self.seed = photos, seed
        self._words = {"": 0}
        places, rare = WORLD["places"], [[""]]
        if worldwide:
            from pipeline.simulation.tail import rare_subjects, towns

            places, rare = places + towns(list(WORLD["subjects"]), seed), rare_subjects(seed)
        terrains = list(WORLD["subjects"])
        self._names = self._table(place[:4] for place in places)  # country, region, place, terrain
        self._terrain = np.array([terrains.index(place[3]) for place in places])
        self._position = np.array([place[4:6] for place in places])
        self._landmarks = self._table(place[6] for place in places)
        self._subjects = self._table(path.split(" > ") for paths in WORLD["subjects"].values() for path in paths)
        self._subject_counts = np.array([len(paths) for paths in WORLD["subjects"].values()])
        self._rare = self._table(rare)
        self._lists = {name: self._codes(WORLD[name]) for name in ("cameras", "noise", "licenses")}
        self._seasons, self._lights = self._codes(SEASONS), self._codes(LIGHTS)
        usual, other = self._codes(WORLD["spellings"]), self._codes(WORLD["spellings"].values())
        self._respelled = np.arange(len(self._words), dtype=np.int32)
        self._respelled[usual] = other
        self._texts = pa.array(list(self._words))

    def batches(self) -> Iterator[pa.RecordBatch]:
        """The corpus's columns, then each photo's title and the scene that its tags describe."""
        for first in range(0, self.photos, BATCH):
            yield self._batch(first, min(BATCH, self.photos - first))

    def corpus(self) -> Corpus:
        return Corpus.from_batches(batch.select(COLUMNS.names) for batch in self.batches())

    def write(self, file: BinaryIO, pictures: bool = False) -> None:
        """As JSON Lines. With `pictures`, photo 7 names the file `7.jpg`."""
        encoder = msgspec.json.Encoder()
        for batch in self.batches():
            rows = batch.select(["id", "tags", "owner", "title", "taken", "lat", "lon", "license"]).to_pylist()
            for row in rows:
                row.update(id=str(row["id"]), tags=row["tags"].splitlines(), path=f"{row['id']}.jpg" * pictures)
            filled = [{name: value for name, value in row.items() if value not in ("", None)} for row in rows]
            file.write(encoder.encode_lines(filled))

    def _codes(self, words: Iterable[str]) -> Codes:
        return np.array([self._words.setdefault(word, len(self._words)) for word in words], np.int32)

    def _table(self, rows: Iterable[list[str]]) -> Codes:
        listed = list(rows)
        width = max(map(len, listed))
        return self._codes(word for row in listed for word in [*row, *[""] * (width - len(row))]).reshape(-1, width)

    def _batch(self, first: int, size: int) -> pa.RecordBatch:
        random = np.random.default_rng([self.seed, first])
        shoot = np.cumsum(random.random(size) < 1 / PHOTOS_A_SHOOT)

        def by_shoot(values: NDArray[Any]) -> NDArray[Any]:
            return values[shoot]

        def zipf(count: int, head: float) -> NDArray[np.int64]:
            """Rank r comes in proportion to 1 / (r + head)."""
            return (head * (1 + count / head) ** random.random(size + 1) - head).astype(np.int64)

        def sometimes(codes: Codes, share: NDArray[Any]) -> Codes:
            return np.where(random.random(size) < share, codes, 0)

        owner = by_shoot(zipf(max(self.photos // PHOTOS_AN_OWNER, 1), 10))
        place = by_shoot(zipf(len(self._names), 12))
        light = by_shoot(random.choice(len(LIGHTS), size + 1, p=LIGHT_SHARES))
        day = np.datetime64("2008-01-01") + by_shoot(random.integers(0, 17 * 365, size + 1)).astype("m8[D]")
        taken = day + (np.array([*LIGHTS.values()])[light] * 3600 + random.integers(0, 3600, size)).astype("m8[s]")
        lat, lon = (self._position[place] + by_shoot(random.normal(0, 0.012, (size + 1, 2)))).round(5).T
        month = day.astype("M8[M]").astype(int) % 12
        season = self._seasons[((month + 1) // 3 + 2 * (lat < 0)) % 4]
        country, region, name, terrain = self._names[place].T
        landmarks = self._landmarks[place]
        landmark = landmarks[np.arange(size), random.integers(0, (landmarks > 0).sum(axis=1))]
        choices, starts = self._subject_counts, np.cumsum(self._subject_counts) - self._subject_counts
        subject = self._subjects[starts[self._terrain[place]] + random.integers(0, choices[self._terrain[place]])]
        subject[random.random(size) < 0.25] = 0
        rare = self._rare[zipf(len(self._rare), 20)[:size]]
        cameras, noise, licenses = self._lists.values()
        shares = [
            (landmark, 0.3), (name, 0.85), (region, 0.75), (country, 0.6), (terrain, 0.45), (season, 0.5),
            (self._lights[light], 0.8), (cameras[owner % len(cameras)], 0.12), (random.choice(noise, size), 0.08),
            *zip(subject.T, (0.95, 0.85, 0.4), strict=True), *zip(rare.T, (0.5, 0.4), strict=False),
        ]  # fmt: skip
        thoroughness = 1 - owner % 5 * 0.04
        codes = np.column_stack([sometimes(codes, share * thoroughness) for codes, share in shares])
        codes = np.where((owner[:, None] + codes) % 4 == 0, self._respelled[codes], codes)
        ends = np.concatenate([[0], np.cumsum((codes > 0).sum(axis=1))]).astype(np.int32)
        text = self._texts.take
        unplaced = by_shoot(random.random(size + 1) < 0.25)
        lead = np.where(subject[:, 0] > 0, subject[:, 0], np.where(light > 0, self._lights[light], season))
        return pa.record_batch(
            {
                "id": np.arange(first + 1, first + size + 1),
                "tags": pc.binary_join(pa.ListArray.from_arrays(ends, text(codes[codes > 0])), "\n"),
                "owner": pc.binary_join_element_wise("Photographer", pa.array(owner + 1).cast(pa.string()), " "),
                "license": text(licenses[owner % len(licenses)]),
                "taken": pa.array(taken).cast(pa.string()),
                "uploaded": pa.repeat("", size),
                "lat": pa.array(lat, mask=unplaced),
                "lon": pa.array(lon, mask=unplaced),
                "private": np.zeros(size, bool),
                "pictured": np.ones(size, bool),
                "title": pc.binary_join_element_wise(pc.utf8_capitalize(text(lead)), text(name), ", "),
                "terrain": text(terrain),
                "season": text(season),
                "light": text(self._lights[light]),
                "subject": text(subject[:, 0]),
            }
        )
