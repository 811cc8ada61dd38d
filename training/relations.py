"""Refits the relation model and reports its figures: `python -m training.relations --help`."""

from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from pipeline.categories import Method
from pipeline.classify.senses import assign_senses
from pipeline.classify.tags import classify_tags
from pipeline.corpus import Corpus
from pipeline.evaluation.labels import RelationLabel, read_labels
from pipeline.ontology.model import WEIGHTS
from pipeline.ontology.study import Study
from pipeline.wikipedia.model import TagModel
from training.libraries import read_library
from training.relation_figures import ablation, calibration, cross_validate, replay
from training.relation_fitting import Setting, collect

OWN_LABELS = Path(__file__).parent / "relation-labels.tsv"
SAMPLES = (1000, 12_000)  # photos
PROLIFIC_OWNERS = 6


def main() -> None:
    parser = ArgumentParser(description="Refit the relation model's weights.")
    add = parser.add_argument
    add("--library", nargs="+", action="append", type=Path, required=True, help="the JSON Lines files of one library")
    add("--labels", type=Path, help="further relation labels for the first library, to fit to and to validate on")
    add("--output", type=Path, default=WEIGHTS)
    add("--ablate", action="store_true", help="also cross-validate without each kind of evidence")
    add("--replay", action="store_true", help="also replay the further labels as decisions")
    arguments = parser.parse_args()

    further = relation_labels(arguments.labels) if arguments.labels else []
    first, *others = map(read_library, arguments.library)
    settings = [Setting(study_of(photos), weight) for photos, weight in (*views(first), *((c, 0.5) for c in others))]
    examples = collect(settings, relation_labels(OWN_LABELS) + further)
    arguments.output.write_bytes(msgspec.json.encode(examples.fit()))
    if further:
        study = settings[0].study
        print("Cross-validated:", cross_validate(study, examples, further))
        print(*calibration(examples), sep="\n")
        for wanted, report in ((arguments.ablate, ablation), (arguments.replay, replay)):
            if wanted:
                print(*report(study, examples, further), sep="\n")


def relation_labels(path: Path) -> list[RelationLabel]:
    return [label for label in read_labels(path) if isinstance(label, RelationLabel)]


def views(corpus: Corpus) -> Iterator[tuple[Corpus, float]]:
    """The library, then as poorer libraries would show its tags, so that the model leans on no one kind of evidence."""
    yield corpus, 1
    nowhere = np.full_like(corpus.lat, np.nan)
    yield replace(corpus, lat=nowhere, lon=nowhere), 0.3
    random = np.random.default_rng(0)
    for size in (size for size in SAMPLES if size < len(corpus)):
        yield corpus.subset(np.sort(random.choice(len(corpus), size, replace=False))), 0.3
    for owner in np.argsort(-np.bincount(corpus.owner[corpus.owner >= 0]), kind="stable")[:PROLIFIC_OWNERS]:
        yield corpus.subset(corpus.owner == owner), 0.3


def study_of(corpus: Corpus) -> Study:
    readings = classify_tags(corpus, TagModel.starter(), Method.BEST)
    return Study.of(corpus, readings, assign_senses(corpus, readings))


if __name__ == "__main__":
    main()
