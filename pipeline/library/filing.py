"""Filing the library's photos by what is stored. A snapshot and its tail both come through here."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.classify.tags import classify_texts
from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings
from pipeline.core.sightings import Sightings
from pipeline.core.terms import normalise
from pipeline.core.vocabulary import Reading, Vocabulary
from pipeline.filing.filer import Filer
from pipeline.library.loading import KEYS_AT_ONCE
from pipeline.library.stores import tag_model
from pipeline.models import Photo, SiteSettings
from pipeline.ontology.compounds import TaggedElsewhere
from pipeline.wikipedia.model import TagModel


class LibraryFiler:
    def __init__(self, vocabulary: Vocabulary, site: SiteSettings) -> None:
        self._filer, self._method, self._site = Filer(vocabulary), vocabulary.method, site
        self._readings: dict[str, Reading] = {}

    def file(
        self, corpus: Corpus, sightings: Sightings | None = None, elsewhere: TaggedElsewhere | None = None
    ) -> Filings:
        """Once there has been a training, tags that it did not meet are classified by their words."""
        spellings = zip(corpus.tags, corpus.spellings, strict=True)
        unmet = {tag: typed for tag, typed in spellings if self._site.vocabulary and not self._filer.knows(tag)}
        if unread := [typed for tag, typed in unmet.items() if tag not in self._readings]:
            self._readings |= {one.tag: one for one in classify_texts(unread, self._tag_model, self._method)}
        readings = [self._readings[tag] for tag in unmet]
        filings = self._filer.file(corpus, readings, sightings, typed=_typed_by_admins(corpus), elsewhere=elsewhere)
        return replace(filings, readings=readings, sightings=sightings)

    def file_after(self, earlier: Filings, corpus: Corpus, last: NDArray[np.bool_]) -> Filings:
        """`last` masks the photos at the corpus's end, and `earlier` has the filings of those before them."""

        def positions_tagged(tag: str) -> NDArray[Any]:
            rows = corpus.carrying([tag]) & ~last & ~corpus.private
            return np.array([corpus.lat[rows], corpus.lon[rows]])

        later = self.file(corpus.subset(last), elsewhere=positions_tagged)
        return self._filer.joined(earlier, replace(later, row=later.row + np.int32((~last).sum())))

    @cached_property
    def _tag_model(self) -> TagModel:
        return tag_model(self._site.tag_model)


def _typed_by_admins(corpus: Corpus) -> dict[str, set[int]]:
    """By tag, the photos that an edit gave it to."""
    edited = Photo.objects.filter(edits__isnull=False)
    if len(corpus) <= KEYS_AT_ONCE:
        edited = edited.filter(pk__in=corpus.ids.tolist())
    typed = defaultdict(set)
    for pk, edits in edited.values_list("pk", "edits").iterator():
        for tag in (tag for edit in edits or () for tag in edit.get("added", ())):
            typed[normalise(tag)].add(pk)
    return typed
