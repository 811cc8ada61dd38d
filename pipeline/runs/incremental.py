"""Building on the last full training, while a large library has only gained a few photos.

Its vocabulary, its photos and their filings are kept, so only the new photos have to be read, learned from and filed.
"""

from typing import NamedTuple

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings
from pipeline.core.folders import VersionFolder
from pipeline.core.stored_fields import load_fields, save_fields
from pipeline.core.vocabulary import Vocabulary
from pipeline.library.filing import LibraryFiler
from pipeline.library.loading import load_corpus
from pipeline.library.stores import VOCABULARIES, stored_vocabulary
from pipeline.models import SiteSettings
from pipeline.runs import fingerprints
from pipeline.runs.full_training import FullTraining
from pipeline.runs.private_vocabulary import privacy_has_changed

LEAST_PHOTOS = 20_000  # a library with fewer public ones is quick to learn in full
MOST_GAINED = 0.01  # of the full training's photos, and of its public ones

_PHOTOS, _FILINGS = VersionFolder("kept-photos"), VersionFolder("kept-filings")


class Increment(NamedTuple):
    full: FullTraining
    vocabulary: Vocabulary  # of the full training
    corpus: Corpus  # of all the photos


def increment_for(site: SiteSettings, settings: str) -> Increment | None:
    """None if a full training is needed. It builds on a full one, so the trainings in between leave no trace."""
    full = FullTraining.behind(site.vocabulary)
    if not (full and full.settings == settings and _is_large(full)):
        return None
    if not (_has_gained_few(full) and full.has_its_photos(site.last_change)):
        return None
    photos, vocabulary = load_fields(Corpus, _PHOTOS[full.vocabulary]), stored_vocabulary(full.vocabulary)
    if not (photos and vocabulary):
        return None
    corpus = photos.followed_by(load_corpus(after=full.last_key))
    if privacy_has_changed(corpus, vocabulary, VOCABULARIES[full.vocabulary]):
        return None
    return Increment(full, vocabulary, corpus)


def keep_photos(full: FullTraining, corpus: Corpus) -> None:
    _PHOTOS.keep_only([])
    if _is_large(full):
        save_fields(corpus, _PHOTOS[full.vocabulary])


def file_library(filer: LibraryFiler, corpus: Corpus, site: SiteSettings) -> Filings:
    """The first snapshot after a full training keeps its filings for the later ones."""
    full = FullTraining.behind(site.vocabulary)
    if not (full and _is_large(full)):
        return filer.file(corpus)
    new = corpus.ids > full.last_key
    if (~new).sum() != full.photos or not full.has_its_photos(site.last_change):
        return filer.file(corpus)
    folder = _FILINGS[fingerprints.digest(full, fingerprints.of_code())]
    if kept := load_fields(Filings, folder):
        return filer.file_after(kept, corpus, new)
    filings = filer.file(corpus)
    if site.vocabulary == full.vocabulary and not new.any():
        _FILINGS.keep_only([])
        save_fields(filings, folder)
    return filings


def _is_large(full: FullTraining) -> bool:
    """Private photos count only if there are no others, as they must not change how the public ones are learned."""
    return (full.public or full.photos) >= LEAST_PHOTOS


def _has_gained_few(full: FullTraining) -> bool:
    photos, public = full.gained()
    return 0 < photos <= MOST_GAINED * full.photos and public <= MOST_GAINED * full.public
