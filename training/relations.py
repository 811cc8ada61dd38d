"""Refits the relation model and reports its figures: `python -m training.relations --help`."""

import gc
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from pipeline.classify.senses import assign_senses
from pipeline.classify.tags import classify_tags
from pipeline.core.categories import Method
from pipeline.core.corpus import Corpus
from pipeline.evaluation.labels import RelationLabel, read_labels
from pipeline.ontology.library_features import LibraryFeatures
from pipeline.ontology.model import WEIGHTS
from pipeline.wikipedia.model import TagModel
from training.libraries import read_library
from training.relation_figures import ablation, calibration, cross_validate, replay
from training.relation_fitting import LibraryView, collect

OWN_LABELS = Path(__file__).parent / "relation-labels.tsv"
PLACE_LABELS = Path(__file__).parent / "place-labels.tsv"
SAMPLES = (1000, 12_000)  # photos
PROLIFIC_OWNERS = 3


def main() -> None:
    parser = ArgumentParser(description="Refit the relation model's weights.")
    add = parser.add_argument
    add("--library", nargs="+", action="append", type=Path, required=True, help="the JSON Lines files of one library")
    add("--labels", type=Path, help="further relation labels for the first library, to fit to and to validate on")
    add("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    gc.disable()  # millions of small objects, and no cycles among them

    further = relation_labels(arguments.labels) if arguments.labels else []
    first, *others = map(read_library, arguments.library)
    seen = [*views(first), *((corpus, 0.5) for corpus in others)]
    settings = [LibraryView(library_features_of(photos), weight) for photos, weight in seen]
    examples = collect(settings, own_labels(further) + further)
    model = examples.fit()
    arguments.output.write_bytes(msgspec.json.encode(model))
    print(*ablation(examples), *calibration(examples), sep="\n")
    if further:
        for line in replay(settings[0].library_features, examples, further):
            print(line)
        print("Cross-validated:", cross_validate(settings[0].library_features, examples, further))


def own_labels(further: list[RelationLabel]) -> list[RelationLabel]:
    """Whether a tag is a place is not looked up for the children of `further`, which would leak into the folds."""
    tested = {label.child for label in further}
    rows = (line.split("\t") for line in PLACE_LABELS.read_text("utf-8").splitlines()[1:])
    places = [RelationLabel("", tag, "correct" if place == "yes" else "wrong") for tag, place in rows]
    return relation_labels(OWN_LABELS) + [label for label in places if label.child not in tested]


def relation_labels(path: Path) -> list[RelationLabel]:
    return [label for label in read_labels(path) if isinstance(label, RelationLabel)]


def views(corpus: Corpus) -> Iterator[tuple[Corpus, float]]:
    """The library, then as poorer libraries would show its tags, so that the model leans on no one kind of evidence."""
    yield corpus, 1
    for size in SAMPLES:
        yield (photos := sample(corpus, size)), 0.3
    nowhere = np.full_like(photos.lat, np.nan)
    yield replace(photos, lat=nowhere, lon=nowhere), 0.3
    for owner in np.argsort(-np.bincount(corpus.owner[corpus.owner >= 0]), kind="stable")[:PROLIFIC_OWNERS]:
        yield corpus.subset(corpus.owner == owner), 0.3


def sample(corpus: Corpus, size: int) -> Corpus:
    return corpus.subset(np.sort(np.random.default_rng(0).permutation(len(corpus))[:size]))


def library_features_of(corpus: Corpus) -> LibraryFeatures:
    readings = classify_tags(corpus, TagModel.starter(), Method.BEST)
    return LibraryFeatures.of(corpus, readings, assign_senses(corpus, readings))


if __name__ == "__main__":
    main()
