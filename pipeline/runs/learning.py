"""The stages of a training: Wikipedia, then categories, then concepts and relations."""

import shutil
from contextlib import nullcontext

import msgspec
from django.utils.translation import gettext_noop

from pipeline.classify.lessons import category_lessons
from pipeline.classify.senses import assign_senses
from pipeline.classify.tags import classify_tags
from pipeline.core.categories import Category, Method
from pipeline.core.corpus import Corpus
from pipeline.core.folders import atomic, data_folder
from pipeline.core.forks import forking, one_blas_thread
from pipeline.core.vocabulary import Reading, Vocabulary
from pipeline.filing.learning import learn_scoring, with_plain_subjects
from pipeline.filing.lessons import learn_corrections
from pipeline.languages.translator import MODELS, Translator
from pipeline.library.loading import public_titles
from pipeline.library.serving import current_rulings
from pipeline.library.stores import READINGS, TAG_MODELS, VOCABULARIES, stored_vocabulary, tag_model
from pipeline.ontology.build import Thresholds, build_vocabulary
from pipeline.ontology.positions import locating
from pipeline.runs import fingerprints
from pipeline.runs.job import Job
from pipeline.runs.model_switches import switch_model
from pipeline.runs.options import TrainOptions
from pipeline.runs.private_vocabulary import add_private_tags, note_private_tags

MOST_TITLES = 60_000  # that are read for how tags are spelled
UNCHANGED = "Nothing that it depends on has changed, so it is skipped"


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


def learn_vocabulary(job: Job, corpus: Corpus, options: TrainOptions, start: float, end: float) -> Vocabulary:
    rulings = current_rulings()
    thresholds = Thresholds(options.t, options.min_photos, options.min_owners)
    titles = public_titles(MOST_TITLES)
    name = fingerprints.digest(
        fingerprints.of_corpus(corpus),
        titles,
        job.site.tag_model,
        job.site.translate,
        rulings,
        options.method,
        thresholds,
        fingerprints.of_code(),
    )
    if vocabulary := stored_vocabulary(name):
        job.stage(gettext_noop("Learning categories and trees"), end, end)
        job.log(UNCHANGED)
    else:
        previous = stored_vocabulary(job.site.vocabulary, "concepts")  # they keep their ids
        lessons = category_lessons(rulings, previous.concepts if previous else ())
        passes = _passes(corpus)
        span = (end - start) / len(passes)
        learned: list[Vocabulary] = []
        readings_used = []
        for number, (title, photos) in enumerate(passes):
            at = start + number * span
            # Later stages touch so much memory that copying it would cost a fork all that it saves.
            with forking(len(photos.tags)), locating(photos) if options.method == Method.BEST else nullcontext():
                readings_name, readings = _classify(job, photos, titles, options, lessons, title, at, at + span * 0.45)
            progress = job.stage(gettext_noop("Growing the trees"), at + span * 0.45, at + span, title)
            senses = assign_senses(photos, readings)
            with one_blas_thread():
                trees = build_vocabulary(
                    photos, readings, senses, options.method, thresholds, rulings, previous, job.fan_out, progress
                )
                learned.append(trees if learned else learn_corrections(photos, learn_scoring(photos, trees), rulings))
            readings_used.append(readings_name)
        READINGS.keep_only(readings_used)
        vocabulary = with_plain_subjects(add_private_tags(*learned)) if len(learned) > 1 else learned[0]
        shutil.rmtree(VOCABULARIES[name], ignore_errors=True)
        with atomic(VOCABULARIES[name]) as folder:
            vocabulary.save(folder)
            note_private_tags(corpus, folder)
    job.site.vocabulary = name
    return vocabulary


def _passes(corpus: Corpus) -> list[tuple[str, Corpus]]:
    """See `private_vocabulary` for why private photos are learned from apart."""
    if corpus.private.all() or not corpus.private.any():
        return [("", corpus)]
    public = corpus.subset(~corpus.private)
    return [("", public)] + ([("with the private photos", corpus)] if public.tags != corpus.tags else [])


def _classify(
    job: Job,
    corpus: Corpus,
    titles: list[str],
    options: TrainOptions,
    lessons: dict[str, Category],
    title: str,
    start: float,
    end: float,
) -> tuple[str, list[Reading]]:
    progress = job.stage(gettext_noop("Classifying tags"), start, end, title)
    code = fingerprints.of_code()
    name = fingerprints.digest(
        fingerprints.of_corpus(corpus), titles, job.site.tag_model, job.site.translate, lessons, options.method, code
    )
    try:
        readings = Vocabulary.load_part(READINGS[name], "readings")
        job.log(UNCHANGED)
    except OSError, ValueError, msgspec.DecodeError:
        translator = Translator(data_folder() / "translation") if job.site.translate else None
        model = tag_model(job.site.tag_model)
        readings = classify_tags(corpus, model, options.method, lessons, progress, titles, translator)
        with atomic(READINGS[name] / "readings.msgpack") as path:
            path.write_bytes(msgspec.msgpack.encode(readings))
    return name, readings
