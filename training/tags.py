"""Refits the tag classifier and reports cross-validated figures: `python -m training.tags --help`."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pipeline.classify import best
from pipeline.classify.evidence import CATEGORIES
from pipeline.classify.model import WEIGHTS, Inputs, inputs
from pipeline.classify.readings import THRESHOLD
from pipeline.core.corpus import Corpus
from pipeline.evaluation.labels import TagLabel, read_labels
from pipeline.evaluation.scores import score_bands
from pipeline.wikipedia.model import TagModel
from training.libraries import read_library
from training.tag_fitting import TagExamples, fit
from training.tag_settings import Setting, library_settings, moderated_settings, word_settings

OWN_LABELS = Path(__file__).parent / "tag-labels.tsv"
FOLDS, NETWORKS = 5, 4


def main() -> None:
    parser = ArgumentParser(description="Refit the tag classifier's weights.")
    add = parser.add_argument
    add("--library", nargs="+", action="append", type=Path, required=True, help="the JSON Lines files of one library")
    add("--labels", type=Path, help="further tag labels, to fit to and to cross-validate on")
    add("--tag-model", type=Path, help="the folder of a larger tag model, to fit to beside the starter")
    add("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()

    further = tag_labels(arguments.labels) if arguments.labels else []
    corpora = [read_library(paths) for paths in arguments.library]
    examples, settings = collect(
        corpora, tag_labels(OWN_LABELS), further, arguments.tag_model and TagModel.load(arguments.tag_model)
    )
    fit(examples, NETWORKS).save(arguments.output)
    if further:
        print(*report(examples, settings, *cross_validate(examples, further)), sep="\n")


def tag_labels(path: Path) -> list[TagLabel]:
    return [label for label in read_labels(path) if isinstance(label, TagLabel)]


def collect(
    corpora: Sequence[Corpus], own: list[TagLabel], further: list[TagLabel], retrained: TagModel | None
) -> tuple[TagExamples, NDArray[np.str_]]:
    """The examples, and the setting of each. The first reader never sees `further`, which would leak into the folds."""
    cases = [(corpus, best.from_words(corpus.spellings, TagModel.starter())) for corpus in corpora]
    settings = [setting for corpus, case in cases for setting in word_settings(corpus, case)]
    first_reader = fit(_examples(settings, own)[0], networks=1)
    for corpus, case in cases:
        settings += library_settings(corpus, case, first_reader, retrained)
        settings += moderated_settings(corpus, case, first_reader, own)
    return _examples(settings, own + further)


def _examples(settings: Sequence[Setting], labels: Iterable[TagLabel]) -> tuple[TagExamples, NDArray[np.str_]]:
    signals = np.array(sorted({name for setting in settings for name in setting.evidence.signals}))
    facts = np.array(sorted({name for setting in settings for name in setting.evidence.facts}))
    given_labels, parts, found = {label.tag: label for label in labels}, [], []
    for setting in settings:
        by_tag = given_labels
        if setting.distant is not None:
            by_tag = {label.tag: label for label in setting.distant if label.tag not in given_labels}
        rows = [row for row, tag in enumerate(setting.tags) if tag in by_tag]
        parts.append(inputs(setting.evidence, signals, facts, np.array(rows, int)))
        found += [(setting, by_tag[setting.tags[row]]) for row in rows]
    given = Inputs(*map(np.concatenate, zip(*parts, strict=True)))
    weights = np.array([setting.weight for setting, _ in found])
    examples = TagExamples(signals, facts, given, [label for _, label in found], weights)
    return examples, np.array([setting.name for setting, _ in found])


def cross_validate(examples: TagExamples, tested: Iterable[TagLabel]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each tested example's category and confidence by a model that saw its tag in no setting; -1 for the others."""
    tags = {label.tag for label in tested}
    folds = np.array([crc32(label.tag.encode()) % FOLDS if label.tag in tags else -1 for label in examples.labels])
    chosen, confidence = np.full(len(folds), -1), np.zeros(len(folds))
    for fold in range(FOLDS):
        held = folds == fold
        chances = fit(examples.only(~held), networks=1).score(examples.only(held).inputs)
        chosen[held], confidence[held] = chances.choice, chances.right[np.arange(held.sum()), chances.choice]
    return chosen, confidence


def report(
    examples: TagExamples, settings: NDArray[Any], chosen: NDArray[Any], confidence: NDArray[Any]
) -> Iterator[str]:
    answers = [
        CATEGORIES[column] if sure >= THRESHOLD else None for column, sure in zip(chosen, confidence, strict=True)
    ]

    def tested_in(setting: str) -> list[int]:
        """Each tag once, from the first library that has it."""
        rows = np.flatnonzero((settings == setting) & (chosen >= 0))
        return list({examples.labels[row].tag: row for row in reversed(rows.tolist())}.values())

    for name in dict.fromkeys(settings):
        rows = tested_in(name)
        for band, score in score_bands((examples.labels[row], answers[row]) for row in rows).items():
            yield f"{name}, {band}: precision {score.precision}, recall {score.recall}, {score.labels} labels"
    rows = tested_in("whole library")
    right = np.array([CATEGORIES[chosen[row]] in examples.labels[row].accepted for row in rows])
    bins = np.digitize(confidence[rows], [THRESHOLD, 0.7, 0.85, 0.95])
    for inside in (bins == number for number in np.unique(bins)):
        yield f"confidence {confidence[rows][inside].mean():.2f}: {right[inside].mean():.2f} right, of {inside.sum()}"


if __name__ == "__main__":
    main()
