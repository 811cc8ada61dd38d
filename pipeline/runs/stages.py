"""What each kind of run does, in order."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec
from django.utils.translation import gettext_noop

from pipeline.core.categories import Method
from pipeline.core.corpus import Corpus
from pipeline.core.errors import ClassTagError
from pipeline.core.forks import forking, meanwhile
from pipeline.core.reasons import sentences
from pipeline.core.vocabulary import Vocabulary
from pipeline.library.loading import detail_batches, load_corpus
from pipeline.library.serving import current_rulings
from pipeline.library.stores import SNAPSHOTS, VOCABULARIES, stored_vocabulary
from pipeline.models import Run, SiteSettings
from pipeline.runs.job import Job
from pipeline.runs.options import RestoreOptions, TrainOptions
from pipeline.runs.private_vocabulary import privacy_has_changed
from pipeline.runs.queue import usual_training
from pipeline.runs.staleness import needs_publishing

# Imports inside the functions keep an import that changes nothing from loading the learning code.


@contextmanager
def _without_collections() -> Iterator[None]:
    """A training keeps millions of objects to its end, with hardly a cycle among them."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def train(job: Job) -> None:
    from pipeline.runs.learning import learn_wikipedia, switch_translation

    options = msgspec.convert(job.run.options, TrainOptions)
    start = 0.6 if options.wikipedia else 0.0
    if options.wikipedia:
        learn_wikipedia(job, options, 0, start)
    start = max(start, switch_translation(job, options, start + (1 - start) * 0.4))
    with _without_collections():
        _train_on_photos(job, options, start)


def _train_on_photos(job: Job, options: TrainOptions, start: float) -> None:
    from pipeline.runs.incremental import increment_for
    from pipeline.runs.learner import Learner
    from pipeline.runs.learning import learn_in_full, learn_increment
    from pipeline.runs.report import TrainingReport, training_report, verdicts_given

    served, learner = job.site.vocabulary, Learner(job, options)
    job.site.last_change = SiteSettings.load().last_change
    # The papers know of no incremental training.
    in_full = options.full or options.method == Method.PAPER
    if increment := None if in_full else increment_for(job.site, learner.settings):
        learned = start + (1 - start) * 0.5
        corpus, added = increment.corpus, len(increment.corpus) - increment.full.photos
        job.log(f"Incremental training: {added:,} photos are new since the last full one")
        vocabulary = learn_increment(job, learner, increment, start, learned)
    else:
        read, learned = start + (1 - start) * 0.1, start + (1 - start) * 0.8
        job.log("Full training")
        corpus, added = _read_photos(job, start, read), 0
        vocabulary = learn_in_full(job, learner, corpus, read, learned)
    job.run.vocabulary = job.site.vocabulary
    answers = verdicts_given()

    def report() -> TrainingReport:
        return training_report(corpus, vocabulary, stored_vocabulary(served, "concepts", "relations"), answers, added)

    with forking(len(corpus.tags)), meanwhile(report) as reported:
        if job.site.vocabulary != served or needs_publishing(job.site):
            _index(job, corpus, vocabulary, learned)
        job.run.report |= msgspec.to_builtins(reported())


def import_photos(job: Job) -> None:
    from pipeline.importers.options import ImportOptions
    from pipeline.importers.run import ImportResults, import_all
    from pipeline.importers.uploads import file_away

    options = msgspec.convert(job.run.options, ImportOptions)
    locations, skipped = file_away(options.locations)
    options, results = msgspec.structs.replace(options, locations=locations), ImportResults()
    for cause in skipped:
        results.refuse(cause)
    job.run.options = msgspec.to_builtins(options)  # for starting it again
    job.run.save(update_fields=["options"])
    stage = gettext_noop("Importing")
    try:
        import_all(options, results, lambda name, start, end: job.stage(stage, 0.7 * start, 0.7 * end, name))
    finally:
        job.run.report = msgspec.to_builtins(results)
    if not results.sources:
        raise ClassTagError(sentences(*results.refusals) if results.refusals else "")
    if needs_publishing(job.site, thorough=False):
        publish(job, 0.7)


def publish(job: Job, start: float = 0) -> None:
    read = start + (1 - start) * 0.3
    corpus = _read_photos(job, start, read)
    vocabulary = stored_vocabulary(job.site.vocabulary) if job.site.vocabulary else Vocabulary()
    if vocabulary is None or privacy_has_changed(corpus, vocabulary, VOCABULARIES[job.site.vocabulary]):
        from pipeline.runs.learner import Learner
        from pipeline.runs.learning import learn_in_full

        cause = "Tags have turned private or public" if vocabulary else "The last training's files are damaged"
        job.log(f"{cause}, so the trees are learned again")
        vocabulary = learn_in_full(job, Learner(job, usual_training()), corpus, read, 0.9)
    _index(job, corpus, vocabulary, max(read, job.run.progress))


def restore(job: Job) -> None:
    earlier = Run.objects.filter(pk=msgspec.convert(job.run.options, RestoreOptions).run).first()
    if not earlier or not (vocabulary := stored_vocabulary(earlier.vocabulary)):
        raise ClassTagError(
            gettext_noop("What that run learned is no longer kept. Train again with its settings instead.")
        )
    corpus = _read_photos(job, 0, 0.3)
    if privacy_has_changed(corpus, vocabulary, VOCABULARIES[earlier.vocabulary]):
        raise ClassTagError(
            gettext_noop("Tags have turned private or public since that run. Train again with its settings instead.")
        )
    job.site.vocabulary = earlier.vocabulary
    _index(job, corpus, vocabulary, 0.3)


def pictures(job: Job) -> None:
    from pipeline.runs.pictures import look_at_pictures

    look_at_pictures(job, publish)


def _read_photos(job: Job, start: float, end: float) -> Corpus:
    # Noted first: what changes while the photos are being read is in the new snapshot's tail.
    job.site.last_change = SiteSettings.load().last_change
    corpus = load_corpus(job.stage(gettext_noop("Reading the photos"), start, end))
    job.log(f"{len(corpus):,} photos with {len(corpus.tags):,} tags")
    return corpus


def _index(job: Job, corpus: Corpus, vocabulary: Vocabulary, start: float) -> None:
    from pipeline.index.publishing import write_snapshot
    from pipeline.library.filing import LibraryFiler
    from pipeline.runs.incremental import file_library

    progress = job.stage(gettext_noop("Building the snapshot"), start, 1)
    if job.site.pictures:
        from pipeline.runs.pictures import seen_in

        vocabulary, sightings = seen_in(corpus, vocabulary)
        filings = LibraryFiler(vocabulary, job.site).file(corpus, sightings)
    else:
        filings = file_library(LibraryFiler(vocabulary, job.site), corpus, job.site)
    job.site.snapshot, job.site.snapshot_change = SNAPSHOTS.new_name(), job.site.last_change
    write_snapshot(
        SNAPSHOTS[job.site.snapshot], corpus, vocabulary, filings, detail_batches(), current_rulings(), progress
    )


BY_KIND: dict[Run.Kind, Callable[[Job], None]] = {
    Run.Kind.TRAIN: train,
    Run.Kind.IMPORT: import_photos,
    Run.Kind.PUBLISH: publish,
    Run.Kind.RESTORE: restore,
    Run.Kind.PICTURES: pictures,
}
