"""The weights can be fitted again from labels."""

import json

import numpy as np

from pipeline.classify.evidence import CATEGORIES
from pipeline.classify.model import TagClassifier
from pipeline.evaluation.labels import TagLabel
from training import tag_fitting
from training.libraries import read_library
from training.tags import collect

WORDS = {
    "animal": "heron otter badger sparrow lizard beetle",
    "plant": "tulip oak fern orchid maple daisy",
    "location": "paris utah spain tokyo peru ohio",
}


def test_a_fitted_model_survives_saving_and_classifies_tags_that_it_has_not_seen(tmp_path, monkeypatch):
    labels = [TagLabel(category, tag) for category, tags in WORDS.items() for tag in tags.split()]
    photos = tmp_path / "photos.jsonl"
    photos.write_text("".join(json.dumps({"id": label.tag, "tags": [label.tag]}) + "\n" for label in labels))
    examples, _ = collect([read_library([photos])], labels, [], None)
    unseen = np.array([label.tag in ("beetle", "daisy", "ohio") for label in examples.labels])

    monkeypatch.setattr(tag_fitting, "EPOCHS", 60)
    tag_fitting.fit(examples.only(~unseen), networks=2).save(tmp_path / "weights.npz")

    held = examples.only(unseen)
    chosen = TagClassifier.load(tmp_path / "weights.npz").score(held.inputs).choice
    assert [CATEGORIES[column] for column in chosen] == [label.categories for label in held.labels]
