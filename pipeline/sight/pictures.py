"""The library's embedded pictures, gathered from their batches into arrays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from pipeline.core.corpus import Corpus
from pipeline.core.sightings import Logs
from pipeline.core.vocabulary import Concept
from pipeline.knowledge.siglip import WIDTH
from pipeline.sight.calibration import LibraryAverages, calibrate
from pipeline.sight.store import Batch
from pipeline.sight.things import things


@dataclass
class Pictures:
    corpus: Corpus  # of the photos that have them, by ascending id
    odds: Logs  # × things
    looks: NDArray[np.int8]
    rivals: NDArray[np.float32]

    @classmethod
    def gather(cls, corpus: Corpus, batches: Iterable[Batch], photo_of: Mapping[int, int]) -> Pictures:
        """`photo_of` has the photo's id for the key of each picture that is current."""
        rows = np.flatnonzero(np.isin(corpus.ids, list(photo_of.values())))
        rows = rows[corpus.ids[rows].argsort()]
        place_of = {photo: place for place, photo in enumerate(corpus.ids[rows].tolist())}
        odds, looks = (np.empty((len(rows), width), np.int8) for width in (len(things().all), WIDTH))
        rivals, averages = np.full(len(rows), np.nan, np.float32), LibraryAverages()
        teaching = _teaching(corpus)[rows]
        for keys, batch_looks, evidence in batches:
            places = np.array([place_of.pop(photo_of.get(key, -1), -1) for key in keys.tolist()])
            new = places >= 0
            for whole, part in ((odds, evidence.odds), (looks, batch_looks), (rivals, evidence.rivals)):
                whole[places[new]] = part[new]
            averages.add(evidence, new & teaching[places] if new.any() else new)
        if not (present := ~np.isnan(rivals)).all():
            rows, odds, looks, rivals = rows[present], odds[present], looks[present], rivals[present]
        calibrate(odds, looks, teaching[present], averages)
        return cls(corpus.subset(rows), odds, looks, rivals)

    @cached_property
    def teaching(self) -> NDArray[np.bool_]:
        return _teaching(self.corpus)

    def tagged(self, concept: Concept) -> NDArray[np.int32]:
        """The rows that may teach it, as they carry one of its tags."""
        numbers = self.corpus.tag_index
        tags = [numbers[tag] for term in concept.terms if (tag := term.removeprefix("tag:")) in numbers]
        starts, rows = self._by_tag.indptr, self._by_tag.indices
        found = np.unique(np.concatenate([rows[:0], *(rows[starts[tag] : starts[tag + 1]] for tag in tags)]))
        return found[self.teaching[found]]

    @cached_property
    def _by_tag(self) -> csc_array:
        return self.corpus.uses.tocsc()


def _teaching(corpus: Corpus) -> NDArray[np.bool_]:
    """Private pictures have no say in how others are filed, unless there are no others."""
    return ~corpus.private | corpus.private.all()
