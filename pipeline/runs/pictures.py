"""The run that looks at the pictures. It may take hours, so it shows results as it goes, and gives way to others."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from django.conf import settings
from django.utils.translation import gettext_noop

from pipeline.core.corpus import Corpus
from pipeline.core.progress import Progress, part
from pipeline.core.rulings import photo_lessons
from pipeline.core.shards import in_turn
from pipeline.core.sightings import Sightings
from pipeline.core.vocabulary import Vocabulary
from pipeline.knowledge.siglip import SIGLIP, TextEncoder, cores
from pipeline.library.pictures import LocalPicture, local_pictures
from pipeline.library.run_lock import is_awaited
from pipeline.library.serving import current_rulings
from pipeline.library.stores import SNAPSHOTS
from pipeline.pictures.originals import original_path
from pipeline.pictures.thumbnails import Size, thumbnail_name
from pipeline.runs.job import Job
from pipeline.runs.model_switches import switch_model
from pipeline.runs.options import PicturesOptions, PicturesReport
from pipeline.sight import store
from pipeline.sight.embedding import embed
from pipeline.sight.looking import look
from pipeline.sight.pictures import Pictures

BATCH = 64  # pictures
FIRST_RESULTS = 20  # seconds
REST = 10  # times as long as the last snapshot took, before the next
_SHARED_BATCHES = 32  # at once, among the workers of several machines
_DOWNLOAD = 1000  # pictures that take about as long as the download
_MOST_NAMED = 200


@dataclass
class _Aside(Job):
    """Publishing in the middle of the run, which keeps its own stage and progress."""

    def stage(self, name: str, start: float, end: float, detail: str = "") -> Progress:
        return lambda share: self._advance(0)

    def log(self, line: str) -> None:
        """Its lines would be the same each time."""


def look_at_pictures(job: Job, publish: Callable[[Job, float], None]) -> None:
    options = msgspec.convert(job.run.options, PicturesOptions)
    report = PicturesReport(change=job.site.last_change)
    missing = _missing(retry=bool(options.on)) if options.on is not False else []
    start = 0.0 if SIGLIP.find() else 0.97 * _DOWNLOAD / (_DOWNLOAD + len(missing) * (not options.only_switch))
    if switch_model(job, "pictures", [SIGLIP], options.on, start):
        TextEncoder(shared=True)  # or else the first visitor to search would wait for its graph to be made
        report.left = len(missing)
        if missing and not options.only_switch:
            _embed(job, missing, options, report, start, lambda: _show(job, publish))
    job.run.report = msgspec.to_builtins(report)
    if report.embedded or options.on is not None:
        publish(job, job.run.progress)


def seen_in(corpus: Corpus, vocabulary: Vocabulary) -> tuple[Vocabulary, Sightings | None]:
    """What the pictures that have been embedded so far show, and the vocabulary with its terms."""
    photo_of = {picture.key: picture.photo for picture in local_pictures()}
    pictures = Pictures.gather(corpus, store.batches(), photo_of)
    if not len(pictures.corpus):
        return vocabulary, None
    return look(corpus, vocabulary, pictures, photo_lessons(current_rulings()))


def _missing(retry: bool) -> list[LocalPicture]:
    pictures = local_pictures()
    store.keep_only([picture.key for picture in pictures])
    if retry:
        store.forget_skipped()
    handled = set(store.handled_keys().tolist())
    return [picture for picture in pictures if picture.key not in handled]


def _embed(
    job: Job,
    missing: list[LocalPicture],
    options: PicturesOptions,
    report: PicturesReport,
    start: float,
    show: Callable[[], None],
) -> None:
    progress = job.stage(gettext_noop("Looking at the pictures"), start, 0.97, f"({len(missing):,} to do)")
    fan_out, threads = (job.fan_out, 1) if settings.REDIS_URL else (in_turn, cores())
    at_once = BATCH * (_SHARED_BATCHES if settings.REDIS_URL else 1)
    due = time.monotonic() + FIRST_RESULTS
    for done in range(0, len(missing), at_once):
        some = list(map(_task, missing[done : done + at_once]))
        shards = [{"pictures": some[at : at + BATCH], "threads": threads} for at in range(0, len(some), BATCH)]
        share = part(progress, done / len(missing), (done + len(some)) / len(missing))
        skipped = [fault for faults in fan_out(embed, shards, share) for fault in faults]
        for path, cause in skipped:
            report.skipped += 1
            if report.skipped <= _MOST_NAMED:
                job.log(f"Skipped {original_path(path).name}: {cause}")
        report.embedded += len(some) - len(skipped)
        report.left -= len(some)
        if report.left and options.gives_way and is_awaited():
            return job.log(f"Another run is waiting; the other {report.left:,} pictures follow it")
        if report.left and (began := time.monotonic()) > due:
            show()
            due = time.monotonic() + max(FIRST_RESULTS, REST * (time.monotonic() - began))
    return None


def _task(picture: LocalPicture) -> tuple[int, str, str]:
    return picture.key, picture.path, thumbnail_name(picture.photo, picture.stamp, Size.GRID)


def _show(job: Job, publish: Callable[[Job, float], None]) -> None:
    served = job.site.snapshot
    publish(_Aside(job.run, job.fan_out, job.progress, site=job.site), 0)
    job.site.save(update_fields=["snapshot", "snapshot_change", "vocabulary"])
    SNAPSHOTS.keep_only([job.site.snapshot, served])
