"""The library as arrays, one row a photo: what the algorithms learn from and the index is built from."""

from bisect import bisect, bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import asdict
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from pipeline.core.records import PhotoRecord
from pipeline.core.terms import normalise, tidy

COLUMNS = pa.schema(
    {
        "id": pa.int64(),
        "tags": pa.string(),  # one a line
        "owner": pa.string(),
        "license": pa.string(),
        "taken": pa.string(),
        "uploaded": pa.string(),
        "lat": pa.float64(),
        "lon": pa.float64(),
        "private": pa.bool_(),
        "pictured": pa.bool_(),
    }
)
_BY_COUNT = [("count", "ascending"), ("text", "ascending")]


@dataclass(frozen=True, eq=False)
class Corpus:
    tags: list[str]  # normalised, sorted, each on at least one photo
    spellings: list[str]  # each tag as it is most often typed
    owners: list[str]
    licenses: list[str]
    uses: csr_array  # photos × tags, boolean, with sorted indices
    ids: NDArray[np.int64]  # the photos' database keys
    owner: NDArray[np.int32]  # index into `owners`; -1 if unknown
    license: NDArray[np.int32]  # index into `licenses`; -1 if unknown
    taken: NDArray[np.int32]  # yyyymmdd, with 00 for an unknown month or day; 0 if undated
    second: NDArray[np.int32]  # of the day taken; -1 if unknown
    uploaded: NDArray[np.int32]  # like `taken`
    lat: NDArray[np.float32]  # NaN if the photo has no position
    lon: NDArray[np.float32]
    private: NDArray[np.bool_]
    pictured: NDArray[np.bool_]  # there is a picture to show, here or elsewhere

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def tag_index(self) -> dict[str, int]:
        return {tag: index for index, tag in enumerate(self.tags)}

    @cached_property
    def photo_counts(self) -> NDArray[np.int64]:
        """How many photos carry each tag."""
        return np.bincount(self.uses.indices, minlength=len(self.tags))

    def carrying(self, tags: Iterable[str]) -> NDArray[np.bool_]:
        """A mask of the photos with any of these tags."""
        wanted = np.zeros(len(self.tags), np.bool_)
        wanted[[self.tag_index[tag] for tag in tags if tag in self.tag_index]] = True
        return self.uses @ wanted

    def subset(self, rows: NDArray[Any]) -> Self:
        """These photos, by mask or by number, with only the tags that they carry."""
        uses = self.uses[rows]
        kept = np.flatnonzero(np.bincount(uses.indices, minlength=len(self.tags)))
        columns: dict[str, Any] = {name: values[rows] for name, values in self._columns().items()}
        tags, spellings = [self.tags[i] for i in kept], [self.spellings[i] for i in kept]
        return replace(self, tags=tags, spellings=spellings, uses=uses[:, kept], **columns)

    def followed_by(self, later: Corpus) -> Self:
        """A tag that both have keeps the spelling that it has here."""
        new = sorted(set(later.tags).difference(self.tags))
        places = np.array([bisect(self.tags, tag) for tag in new], np.intp)
        spelled = [later.spellings[later.tag_index[tag]] for tag in new]
        tags, spellings = (
            np.insert(np.array(old, object), places, more).tolist()
            for old, more in ((self.tags, new), (self.spellings, spelled))
        )
        own = np.arange(len(self.tags)) + places.searchsorted(np.arange(len(self.tags)), "right")
        theirs = np.array([bisect_left(tags, tag) for tag in later.tags], np.intp)
        uses = vstack([_renumbered(self.uses, own, len(tags)), _renumbered(later.uses, theirs, len(tags))])
        owners, owner = _recoded(self.owners, later.owners, later.owner)
        licenses, license = _recoded(self.licenses, later.licenses, later.license)
        appended = later._columns() | {"owner": owner, "license": license}
        columns = {name: np.append(values, appended[name]) for name, values in self._columns().items()}
        return type(self)(tags, spellings, owners, licenses, uses, **columns)

    def _columns(self) -> dict[str, NDArray[Any]]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}

    @classmethod
    def from_records(cls, records: Iterable[PhotoRecord]) -> Self:
        """Photos are numbered from 1, in the order given."""
        rows = [
            asdict(record)
            | {"id": number, "tags": "\n".join(map(tidy, record.tags)), "pictured": bool(record.url or record.path)}
            for number, record in enumerate(records, 1)
        ]
        return cls.from_batches([pa.RecordBatch.from_pylist(rows, COLUMNS)])

    @classmethod
    def from_batches(cls, batches: Iterable[pa.RecordBatch]) -> Self:
        """Each batch has the schema `COLUMNS`; only its numbers are kept, so the text never has to fit in memory."""
        typed, owners, licenses = TextCodes(), TextCodes(), TextCodes()
        chunks: dict[str, list[NDArray[Any]]] = {}
        for batch in _at_least_one(batches):
            lists = pc.split_pattern(batch["tags"], "\n")
            chunk = {
                "typed": typed.encode(lists.flatten()),
                "lengths": pc.list_value_length(lists).to_numpy(),
                "ids": batch["id"].to_numpy(),
                "owner": owners.encode(batch["owner"]),
                "license": licenses.encode(batch["license"]),
                **_when_taken(batch["taken"]),
                "uploaded": _days(batch["uploaded"]),
                "lat": batch["lat"].to_numpy(zero_copy_only=False).astype(np.float32),
                "lon": batch["lon"].to_numpy(zero_copy_only=False).astype(np.float32),
                "private": batch["private"].to_numpy(zero_copy_only=False),
                "pictured": batch["pictured"].to_numpy(zero_copy_only=False),
            }
            for name, values in chunk.items():
                chunks.setdefault(name, []).append(values)
        columns = {name: np.concatenate(chunks.pop(name)) for name in list(chunks)}
        tags, spellings, uses = _fold(typed.texts(), columns.pop("typed"), columns.pop("lengths"))
        return cls(tags, spellings, owners.texts(), licenses.texts(), uses, **columns)


class TextCodes:
    """Numbers distinct texts in order of appearance; the empty text is -1."""

    def __init__(self) -> None:
        self._known = pa.array([""], pa.string())

    def encode(self, texts: pa.Array) -> NDArray[np.int32]:
        encoded = pc.dictionary_encode(pa.concat_arrays([self._known, texts]))
        codes = encoded.indices.to_numpy()[len(self._known) :] - 1
        self._known = encoded.dictionary
        return codes

    def texts(self) -> list[str]:
        return self._known.to_pylist()[1:]


def _renumbered(uses: csr_array, columns: NDArray[Any], width: int) -> csr_array:
    return csr_array((uses.data, columns.astype(np.int32)[uses.indices], uses.indptr), shape=(uses.shape[0], width))


def _recoded(known: list[str], texts: list[str], codes: NDArray[np.int32]) -> tuple[list[str], NDArray[np.int32]]:
    """The known texts and then the further ones, and these codes of `texts` as codes of those."""
    coder = TextCodes()
    numbers = coder.encode(pa.array(known + texts, pa.string()))[len(known) :]
    return coder.texts(), np.append(numbers, np.int32(-1))[codes]


def _at_least_one(batches: Iterable[pa.RecordBatch]) -> Iterable[pa.RecordBatch]:
    yield pa.RecordBatch.from_pylist([], COLUMNS)
    yield from batches


def _fold(
    typed: Sequence[str], codes: NDArray[np.int32], lengths: NDArray[np.int32]
) -> tuple[list[str], list[str], csr_array]:
    """Make one column of all the ways in which a tag was typed."""
    normalised = [normalise(text) for text in typed]
    tags = sorted(set(normalised) - {""})
    column_of = {tag: column for column, tag in enumerate(tags)}
    counts = np.bincount(codes + 1, minlength=len(typed) + 1)[1:]
    rarest_first = pc.sort_indices(pa.table({"count": counts, "text": pa.array(typed, pa.string())}), _BY_COUNT)
    commonest = {normalised[number]: typed[number] for number in rarest_first.to_numpy().tolist()}
    columns = np.array([*(column_of.get(tag, -1) for tag in normalised), -1], np.int32)[codes]
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    uses = csr_array((columns >= 0, columns.clip(0), starts), shape=(len(lengths), max(len(tags), 1)))
    uses.eliminate_zeros()
    uses.sum_duplicates()
    uses.resize(len(lengths), len(tags))
    return tags, [commonest[tag] for tag in tags], uses


def _number(dates: pa.Array, start: int, stop: int) -> NDArray[np.int32]:
    digits = pc.utf8_lpad(pc.utf8_slice_codeunits(dates, start, stop), 1, "0")
    return pc.cast(digits, pa.int32()).to_numpy()


def _when_taken(dates: pa.Array) -> dict[str, NDArray[np.int32]]:
    days, seconds = _days(dates), _seconds(dates)
    # Archives write the first instant of a year when they know no more than the year.
    only_a_year = (days % 10_000 == 101) & (seconds == 0)
    days[only_a_year] -= 101
    # A camera's clock was wrong. It is already tomorrow in some time zones.
    future = days > int(f"{date.today() + timedelta(days=1):%Y%m%d}")
    days[future], seconds[only_a_year | future] = 0, -1
    return {"taken": days, "second": seconds}


def _days(dates: pa.Array) -> NDArray[np.int32]:
    return _number(dates, 0, 4) * 10_000 + _number(dates, 5, 7) * 100 + _number(dates, 8, 10)


def _seconds(dates: pa.Array) -> NDArray[np.int32]:
    seconds = _number(dates, 11, 13) * 3600 + _number(dates, 14, 16) * 60 + _number(dates, 17, 19)
    return np.where(pc.binary_length(dates).to_numpy() > len("2015-07-04"), seconds, -1).astype(np.int32)
