"""The stages of a training: Wikipedia, then categories, then concepts and relations."""

import shutil
from collections.abc import Callable

from django.utils.translation import gettext_noop

from pipeline.core.corpus import Corpus
from pipeline.core.folders import atomic, data_folder
from pipeline.core.vocabulary import Vocabulary
from pipeline.languages.translator import MODELS
from pipeline.library.stores import TAG_MODELS, VOCABULARIES, stored_vocabulary
from pipeline.runs import fingerprints
from pipeline.runs.full_training import FullTraining
from pipeline.runs.incremental import Increment, keep_photos
from pipeline.runs.job import UNCHANGED, Job
from pipeline.runs.learner import Learner
from pipeline.runs.model_switches import switch_model
from pipeline.runs.options import TrainOptions
from pipeline.runs.private_vocabulary import note_private_tags


def learn_wikipedia(job: Job, options: TrainOptions, start: float, end: float) -> None:
    from pipeline.wikipedia.training import train

    progress = job.stage(gettext_noop("Learning from Wikipedia"), start, end)
    name = fingerprints.digest(
        fingerprints.of_dumps(options.wikipedia), options.method, options.setting, fingerprints.of_code()
    )
    if TAG_MODELS[name].exists():
        job.log(UNCHANGED)
    else:
        work = data_folder() / "wikipedia-work"
        previous = TAG_MODELS[job.site.tag_model]
        job.run.report["wikipedia"] = train(
            options.wikipedia,
            work,
            TAG_MODELS[name],
            method=options.method,
            setting=options.setting,
            previous=previous if job.site.tag_model and previous.exists() else None,
            fan_out=job.fan_out,
            progress=progress,
        )
    job.site.tag_model = name


def switch_translation(job: Job, options: TrainOptions, end: float) -> float:
    """Returns how far the run has come: only a download takes any time."""
    switch_model(job, "translate", MODELS, options.translate, end)
    return job.run.progress


def learn_in_full(job: Job, learner: Learner, corpus: Corpus, start: float, end: float) -> Vocabulary:
    name = fingerprints.digest(learner.fingerprint(corpus), learner.settings)
    full = FullTraining.of(name, learner.settings, corpus, job.site.last_change)
    keep_photos(full, corpus)
    return _once(job, name, full, corpus, lambda: learner.in_full(corpus, start, end), end)


def learn_increment(job: Job, learner: Learner, increment: Increment, start: float, end: float) -> Vocabulary:
    full, kept, corpus = increment
    name = fingerprints.digest(learner.fingerprint(corpus), full.vocabulary)
    return _once(job, name, full, corpus, lambda: learner.adding_to(kept, corpus, start, end), end)


def _once(
    job: Job, name: str, full: FullTraining, corpus: Corpus, learn: Callable[[], Vocabulary], end: float
) -> Vocabulary:
    if vocabulary := stored_vocabulary(name):
        job.stage(gettext_noop("Learning categories and trees"), end, end)
        job.log(UNCHANGED)
    else:
        vocabulary = learn()
        shutil.rmtree(VOCABULARIES[name], ignore_errors=True)
        with atomic(VOCABULARIES[name]) as folder:
            vocabulary.save(folder)
            note_private_tags(corpus, folder)
            full.save(folder)
    job.site.vocabulary = name
    return vocabulary
