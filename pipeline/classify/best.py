"""The `best` method: gather the evidence, read every tag, then read it again in the light of the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pipeline.classify.companions import companion_evidence
from pipeline.classify.concentration import popularity_evidence, space_evidence, time_evidence
from pipeline.classify.cues import Candidate, cue_evidence, weigh_senses
from pipeline.classify.dictionary import dictionary_evidence
from pipeline.classify.evidence import CATEGORIES, COLUMN, Clue, TagEvidence
from pipeline.classify.habits import settled_by_habit
from pipeline.classify.library_text import LibraryText
from pipeline.classify.model import TagClassifier
from pipeline.classify.patterns import pattern_evidence, shape_evidence
from pipeline.classify.phrases import Phrase, read_phrases
from pipeline.classify.references import reference_evidence, title_evidence
from pipeline.classify.relatives import Beliefs, relative_evidence
from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.forks import meanwhile
from pipeline.core.progress import Progress, part, silent
from pipeline.core.shards import in_turn
from pipeline.usage.contributors import contributors
from pipeline.usage.shares import Usage, measure_usage
from pipeline.wikipedia.model import TagModel

MOST_PHOTOS = 1_000_000  # a larger library is judged by a sample
MOST_TAGS = 300  # on one photo; more say nothing of each other, and their pairs would fill the memory
DECIDED = 20  # a moderator's word counts as this many other tags


@dataclass(frozen=True)
class LibraryUsage:
    """The photos that tags are judged by."""

    corpus: Corpus
    contributor: NDArray[np.int32]
    by_owner: bool
    usage: Usage

    @classmethod
    def measure(cls, corpus: Corpus, progress: Progress = silent) -> Self:
        corpus = _sample(corpus)
        contributor, by_owner = contributors(corpus)
        return cls(corpus, contributor, by_owner, measure_usage(corpus.uses, contributor, in_turn, progress))


@dataclass(frozen=True)
class Case:
    """All that is known of some tags."""

    phrases: list[Phrase]
    evidence: TagEvidence
    candidates: dict[int, list[Candidate]] = field(default_factory=dict)
    settled: dict[int, Clue] = field(default_factory=dict)  # tags that the model is not asked about


def from_words(
    spellings: Sequence[str], model: TagModel, progress: Progress = silent, text: LibraryText | None = None
) -> Case:
    phrases = read_phrases(spellings, model, part(progress, 0, 0.4), text)
    with meanwhile(lambda: title_evidence(phrases, model) | shape_evidence(phrases)) as others:
        evidence = dictionary_evidence(phrases)
        progress(0.6)
        evidence |= pattern_evidence(phrases)
        progress(0.8)
        return Case(phrases, evidence | reference_evidence(phrases) | others())


def with_photos(case: Case, library: LibraryUsage) -> Case:
    corpus, usage = library.corpus, library.usage
    evidence = popularity_evidence(usage, library.by_owner) | time_evidence(corpus, usage)
    evidence |= space_evidence(corpus, usage, case.phrases)
    settled = settled_by_habit(corpus, usage, case.phrases, library.by_owner)
    return Case(case.phrases, case.evidence | evidence, settled=settled)


def with_other_tags(case: Case, library: LibraryUsage, model: TagClassifier, decided: Mapping[str, Category]) -> Case:
    corpus = library.corpus
    shares = model.chances(case.evidence, len(case.phrases)).best
    shares /= shares.sum(axis=1, keepdims=True).clip(1)
    ruled = np.array([tag in decided for tag in corpus.tags])
    shares[ruled] = np.eye(len(CATEGORIES))[[COLUMN[decided[tag]] for tag in corpus.tags if tag in decided]]
    weights = np.sqrt(library.usage.contributors.clip(1)) * np.where(ruled, DECIDED, 1)
    beliefs = Beliefs(corpus.spellings, shares, weights, ruled)
    candidates = weigh_senses(corpus, library.contributor, case.phrases, beliefs)
    evidence = relative_evidence(case.phrases, beliefs) | companion_evidence(case.phrases, library.usage, beliefs)
    evidence |= cue_evidence(candidates, len(case.phrases))
    return replace(case, evidence=case.evidence | evidence, candidates=candidates)


def _sample(corpus: Corpus) -> Corpus:
    """Unlike `Corpus.subset` it keeps every tag, so that columns keep their numbers."""
    rows = np.flatnonzero(np.diff(corpus.uses.indptr) <= MOST_TAGS)
    if len(rows) > MOST_PHOTOS:
        rows = np.sort(np.random.default_rng(0).choice(rows, MOST_PHOTOS, replace=False))
    columns: dict[str, Any] = {
        name: v[rows]
        for name, v in vars(corpus).items()
        if name in corpus.__dataclass_fields__ and isinstance(v, np.ndarray)
    }
    return replace(corpus, uses=corpus.uses[rows], **columns)
