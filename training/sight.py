"""Refits the weights by which pictures are filed, and prints cross-validated figures.

MIRFLICKR teaches broad things, however small in the picture. ImageNet classes teach fine ones.
"""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from sklearn.linear_model import LogisticRegression

from pipeline.core.sightings import SEEN_ODDS
from pipeline.knowledge.siglip import SIGLIP, PictureEncoder, cores, to_bytes, unit
from pipeline.knowledge.wordnet import wordnet
from pipeline.sight.calibration import LibraryAverages, calibration_inputs
from pipeline.sight.evidence import SHARPNESS, count_votes, text_inputs, weigh
from pipeline.sight.things import things
from pipeline.sight.weights import WEIGHTS_FILE, Inputs, Regression, weights
from training.libraries import read_photos
from training.sources import SourceFolder, label_rows, words_shown

FOLDS = 6
FINE_PICTURES = 400


class Collection(NamedTuple):
    views: NDArray[np.int8]
    shows: NDArray[np.bool_]  # pictures × things
    counts: NDArray[Any]  # how much each of those answers counts; 0 where it is not known


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds photos/ and labels/")
    parser.add_argument("vectors", type=Path, help="a folder in which the pictures' vectors are kept between runs")
    parser.add_argument("--pictures", type=int, default=FINE_PICTURES, help="how many of ccby1000 to use")
    arguments = parser.parse_args()
    refit_sight(SourceFolder(arguments.folder), arguments.vectors, arguments.pictures)


def refit_sight(sources: SourceFolder, vectors: Path, fine_pictures: int = FINE_PICTURES) -> None:
    broad = _broad(*_embedded(sources, "mirflickr", vectors), sources.photo_labels("mirflickr-pictures"))
    ids, views = _embedded(sources, "ccby1000", vectors, fine_pictures)
    fine = _fine(ids, views, sources.photo_labels("ccby1000"))
    both = [broad, fine]
    # Fine things are told by the whole picture, which broad ones alone would give no weight.
    stressed = [broad, fine._replace(counts=3 * fine.counts)]
    _refit("evidence", stressed, [count_votes(one.views)[0] for one in both])
    _refit("calibration", both, [_calibration_inputs(one.views) for one in both])
    # A text is asked of whole pictures and has no kinds, so only things of one question stand for it.
    simple = things().answers.sum(axis=1) == 1
    _refit("text", [fine._replace(counts=fine.counts * simple)], [_text_inputs(views)])


def _refit(regression: Regression, collections: Sequence[Collection], inputs: Sequence[Inputs]) -> None:
    """Each thing's figures come from weights that were fitted without it."""
    names, tables, answers, counts, columns = list(inputs[0]), [], [], [], []
    for one, given in zip(collections, inputs, strict=True):
        known = one.counts.nonzero()
        tables.append(np.column_stack([np.broadcast_to(given[name], one.shows.shape)[known] for name in names]))
        answers.append(one.shows[known])
        counts.append(one.counts[known])
        columns.append(known[1])
    x, y, count, fold = (
        np.vstack(tables, dtype=float),
        np.hstack(answers),
        np.hstack(counts),
        np.hstack(columns) % FOLDS,
    )

    def fitted(rows: NDArray[np.bool_]) -> NDArray[np.float64]:
        model = LogisticRegression(alpha=0.1, fit_intercept=False, solver="newton-cholesky")
        return model.fit(x[rows], y[rows], count[rows]).coef_[0]

    odds = np.empty(len(y))
    for number in range(FOLDS):
        odds[fold == number] = x[fold == number] @ fitted(fold != number)
    weights()[regression] = dict(zip(names, fitted(fold >= 0).round(3).tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(weights(), indent=2) + "\n")
    seen = np.split(odds >= SEEN_ODDS, np.cumsum(list(map(len, answers)))[:-1])
    for filed, right in zip(seen, answers, strict=True):
        print(
            f"{regression}, {right.sum()} labels: precision {right[filed].mean():.2f}, recall {filed[right].mean():.2f}"
        )


def _calibration_inputs(views: NDArray[np.int8]) -> Inputs:
    evidence, averages, everything = weigh(views), LibraryAverages(), np.ones(len(views), np.bool_)
    averages.add(evidence, everything)
    [(_, inputs)] = calibration_inputs(evidence.odds, views[:, 0], everything, averages)
    return inputs


def _text_inputs(views: NDArray[np.int8]) -> Inputs:
    """As if each thing were a new text, and so not among its own rivals."""
    known = things()
    cosines = unit(views[:, 0]) @ unit(known.answers @ known.vectors).T
    others = np.exp(SHARPNESS * weigh(views).rivals[:, None]) - np.exp(SHARPNESS * cosines)
    return text_inputs(cosines, np.log(others.clip(1e-3)) / SHARPNESS)


def _embedded(
    sources: SourceFolder, name: str, kept: Path, most: int | None = None
) -> tuple[list[str], NDArray[np.int8]]:
    listing = sources.pictures(name)
    files = {record.id: (record.path, kept / name / f"{record.id}.npy") for record in read_photos(listing)[:most]}
    if missing := [(path, file) for path, file in files.values() if not file.exists()]:
        SIGLIP.fetch()
        (kept / name).mkdir(parents=True, exist_ok=True)
        encoder = PictureEncoder(threads=cores())
        for path, file in missing:
            np.save(file, to_bytes(encoder.encode(Image.open(listing.parent / path).convert("RGB"))))
    return list(files), np.array([np.load(file) for _, file in files.values()])


def _broad(ids: list[str], views: NDArray[np.int8], labels: Path) -> Collection:
    """Rare words count for more, as each word is a branch that someone will click."""
    words = words_shown(labels)
    shows, counts = _no_answers(len(ids))
    for word in set().union(*words.values()):
        column = next(at for at, thing in enumerate(things().all) if word in (*thing.names, *thing.questions))
        shows[:, column] = [word in words.get(id, ()) for id in ids]
        counts[[id in words for id in ids], column] = shows[:, column].sum() ** -0.5
    return Collection(views, shows, counts / counts[counts > 0].mean())


def _fine(ids: list[str], views: NDArray[np.int8], labels: Path) -> Collection:
    """A picture has one label, so it is known to lack only other animals, and objects that are others' subjects."""
    known, rows = things(), {row["id"]: row for row in label_rows(labels)}
    animal = np.array([thing.path.seeds[-1].label == "Animals" for thing in known.all])
    names = [set(thing.names) for thing in known.all]
    shows, counts = _no_answers(len(ids))
    for row, id in enumerate(ids):
        synset = wordnet().synset(rows[id]["synset"])
        lemmas = {lemma for one in (synset, *wordnet().ancestors(synset)) for lemma in one.lemmas}
        for column in np.flatnonzero(animal == (synset.lexname == "noun.animal")).tolist():
            if names[column] & lemmas:
                shows[row, list(known.upward(column))] = True
    has_kinds = np.isin(np.arange(len(known.all)), known.parents)
    counts[:, animal | (shows.any(axis=0) & ~has_kinds)] = 1
    return Collection(views, shows, counts)


def _no_answers(pictures: int) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    shape = pictures, len(things().all)
    return np.zeros(shape, np.bool_), np.zeros(shape)


if __name__ == "__main__":
    main()
