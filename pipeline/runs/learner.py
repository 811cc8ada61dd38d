"""Learning a vocabulary from photos: in full, or only the tags that an earlier one lacks."""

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
from pipeline.core.progress import Progress
from pipeline.core.vocabulary import Reading, Vocabulary
from pipeline.filing.learning import learn_scoring, with_plain_subjects
from pipeline.filing.lessons import learn_corrections
from pipeline.languages.translator import Translator
from pipeline.library.loading import public_titles
from pipeline.library.serving import current_rulings
from pipeline.library.stores import READINGS, stored_vocabulary, tag_model
from pipeline.ontology.build import Thresholds, build_vocabulary
from pipeline.ontology.excerpts import companions, excerpt, namesakes
from pipeline.ontology.further_tags import with_further_tags
from pipeline.ontology.positions import locating
from pipeline.runs import fingerprints
from pipeline.runs.job import UNCHANGED, Job
from pipeline.runs.options import TrainOptions

MOST_TITLES = 60_000  # that are read for how tags are spelled
CLASSIFYING, GROWING = gettext_noop("Classifying tags"), gettext_noop("Growing the trees")

type _Pass = tuple[str, Corpus, tuple[float, float, float]]  # with the run's progress before, between and after


class Learner:
    def __init__(self, job: Job, options: TrainOptions) -> None:
        self._job, self._method, self._rulings = job, options.method, current_rulings()
        self._thresholds = Thresholds(options.t, options.min_photos, options.min_owners)
        self._titles = public_titles(MOST_TITLES)
        self._models = job.site.tag_model, job.site.translate, options.method, fingerprints.of_code()
        # The fingerprint of all that a vocabulary depends on but the photos.
        self.settings = fingerprints.digest(self._models, self._rulings, self._thresholds)

    def fingerprint(self, corpus: Corpus) -> str:
        return fingerprints.digest(fingerprints.of_corpus(corpus), self._titles, self._models)

    def in_full(self, corpus: Corpus, start: float, end: float) -> Vocabulary:
        previous = stored_vocabulary(self._job.site.vocabulary, "concepts")  # they keep their ids
        lessons = category_lessons(self._rulings, previous.concepts if previous else ())
        learned: list[Vocabulary] = []
        readings_used = []
        for title, photos, (before, between, after) in _passes(corpus, start, end):
            progress = self._job.stage(CLASSIFYING, before, between, title)
            readings_used.append(name := fingerprints.digest(self.fingerprint(photos), lessons))
            # Later stages touch so much memory that copying it would cost a fork all that it saves.
            with forking(len(photos.tags)), locating(photos) if self._method == Method.BEST else nullcontext():
                readings = self._stored_readings(name, photos, lessons, progress)
            with one_blas_thread():
                trees = self._trees(photos, readings, previous, self._job.stage(GROWING, between, after, title))
                learned.append(
                    trees if learned else learn_corrections(photos, learn_scoring(photos, trees), self._rulings)
                )
        READINGS.keep_only(readings_used)
        return with_plain_subjects(with_further_tags(*learned)) if len(learned) > 1 else learned[0]

    def adding_to(self, vocabulary: Vocabulary, corpus: Corpus, start: float, end: float) -> Vocabulary:
        """The new tags go through the same stages, in an excerpt of the library. The known ones keep what they have."""
        lessons = category_lessons(self._rulings, vocabulary.concepts)
        reading_of = {reading.tag: reading for reading in vocabulary.readings}
        # A heading that was planted now would lack the older tags that belong under it.
        headings = frozenset(term for concept in vocabulary.concepts if concept.seeded for term in concept.terms)
        for title, photos, (before, between, after) in _passes(corpus, start, end):
            if not (new := [tag for tag in photos.tags if tag not in reading_of]):
                continue
            related = companions(photos, new)
            progress = self._job.stage(CLASSIFYING, before, between, title)
            for reading in self._classify(excerpt(photos, related), lessons, progress):
                reading_of.setdefault(reading.tag, reading)
            progress = self._job.stage(GROWING, between, after, title)
            part = excerpt(photos, related | namesakes(photos, map(reading_of.__getitem__, new)))
            with one_blas_thread():
                trees = self._trees(part, [reading_of[tag] for tag in part.tags], None, progress, headings)
            vocabulary = with_further_tags(vocabulary, trees)
        return with_plain_subjects(vocabulary)

    def _stored_readings(
        self, name: str, corpus: Corpus, lessons: dict[str, Category], progress: Progress
    ) -> list[Reading]:
        try:
            readings = Vocabulary.load_part(READINGS[name], "readings")
            self._job.log(UNCHANGED)
        except OSError, ValueError, msgspec.DecodeError:
            readings = self._classify(corpus, lessons, progress)
            with atomic(READINGS[name] / "readings.msgpack") as path:
                path.write_bytes(msgspec.msgpack.encode(readings))
        return readings

    def _classify(self, corpus: Corpus, lessons: dict[str, Category], progress: Progress) -> list[Reading]:
        translator = Translator(data_folder() / "translation") if self._job.site.translate else None
        model = tag_model(self._job.site.tag_model)
        return classify_tags(corpus, model, self._method, lessons, progress, self._titles, translator)

    def _trees(
        self,
        corpus: Corpus,
        readings: list[Reading],
        previous: Vocabulary | None,
        progress: Progress,
        headings: frozenset[str] | None = None,
    ) -> Vocabulary:
        senses, fan_out = assign_senses(corpus, readings), self._job.fan_out
        return build_vocabulary(
            corpus,
            readings,
            senses,
            self._method,
            self._thresholds,
            self._rulings,
            previous,
            fan_out,
            progress,
            headings,
        )


def _passes(corpus: Corpus, start: float, end: float) -> list[_Pass]:
    """See `private_vocabulary` for why private photos are learned from apart."""
    public = corpus if corpus.private.all() or not corpus.private.any() else corpus.subset(~corpus.private)
    passes = {"": public} | ({"with the private photos": corpus} if public.tags != corpus.tags else {})
    span = (end - start) / len(passes)
    return [
        (title, photos, (at := start + number * span, at + span * 0.45, at + span))
        for number, (title, photos) in enumerate(passes.items())
    ]
