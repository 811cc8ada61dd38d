"""Refits the shipped models and prints the figures of quality: `python -m training --help`."""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from training.libraries import read_photos
from training.photo_figures import click_figures, country_figures, foreign_libraries
from training.scratch_library import TrainedSources, scratch_library
from training.sight import refit_sight
from training.sources import (
    ARTICLE_SAMPLE,
    FOREIGN_SAMPLE,
    MIXED_SHOWN_SAMPLE,
    RELATION_SAMPLE,
    SHOWN_SAMPLE,
    TAG_SAMPLE,
    MissingSource,
    SourceFolder,
    words_shown,
)

EVALUATION, MIXED = ("world", "parks"), ("world", "explore", "food")


def starter(sources: TrainedSources) -> None:
    _run("starter", *sources.dumps())


def tags(sources: TrainedSources) -> None:
    """It is fitted beside the starter and beside a model of the whole sample, as an admin's own would be."""
    libraries = _libraries(sources, EVALUATION, ["food"])
    with scratch_library() as library:
        library.run("train", "--wikipedia", *sources.dumps())
        [names] = library.folder.rglob("names.bin")
        _run("tags", *libraries, "--labels", TAG_SAMPLE, "--tag-model", names.parent)


def relations(sources: TrainedSources) -> None:
    _run("relations", *_libraries(sources, EVALUATION, MIXED, ["tate"], ["food"]), "--labels", RELATION_SAMPLE)


def sight(sources: TrainedSources) -> None:
    with TemporaryDirectory() as vectors:
        refit_sight(sources, Path(vectors))


def articles(sources: TrainedSources) -> None:
    for method, setting in product(("best", "paper"), ("recall", "precision")):
        with scratch_library() as library:
            library.run("train", "--wikipedia", *sources.dumps(), "--method", method, "--setting", setting)
            print(f"{method}, {setting}:", library.evaluate(ARTICLE_SAMPLE))


def samples(sources: TrainedSources) -> None:
    """As `classtag evaluate` scores them. The weights of `best` have seen these labels."""
    with scratch_library(copy_of=sources.trained(*EVALUATION)) as paper:
        paper.run("train", "--method", "paper")
        for method, library in (("best", sources.trained(*EVALUATION)), ("paper", paper)):
            print(f"{method}, tags:", library.evaluate(TAG_SAMPLE))
            print(f"{method}, relations:", library.evaluate(RELATION_SAMPLE))


def clicks(sources: TrainedSources) -> None:
    for name in ("mirflickr", "tate", "dresden"):
        shows = words_shown(sources.photo_labels(name))
        print(f"{name}:", click_figures(sources.trained(name), shows))


def languages(sources: TrainedSources) -> None:
    [dresden], shows = sources.photos("dresden"), words_shown(sources.photo_labels("dresden"))
    with scratch_library() as library:
        library.run("import", dresden)
        library.run("train", "--translate")
        print("dresden:", click_figures(library, shows))
    for code, records, shows in foreign_libraries(sources.photos("explore", "world"), FOREIGN_SAMPLE):
        with scratch_library() as library:
            library.import_records(records)
            with scratch_library(copy_of=library) as unaided:
                library.run("train", "--translate")
                print(f"{code}, {len(records):,} photos:", click_figures(library, shows))
                unaided.call("without_glossary.train")
                print(f"{code}, with no glossary:", click_figures(unaided, shows))


def countries(sources: TrainedSources) -> None:
    [photos], labels = sources.photos("world"), sources.photo_labels("countries")
    print("with positions:", country_figures(sources.trained("world"), labels))
    with scratch_library() as library:
        library.import_records(replace(record, lat=None, lon=None) for record in read_photos(photos))
        library.run("train")
        print("positions hidden:", country_figures(library, labels))


def pictures(sources: TrainedSources) -> None:
    """One library serves for both, so that each picture is looked at once."""
    listing, shows = sources.pictures("mirflickr"), words_shown(sources.photo_labels("mirflickr-pictures"))
    tagged = [replace(record, path=f"pictures/{record.path}") for record in read_photos(listing)]
    with scratch_library() as library:
        # A list may name only the pictures within its own folder.
        shutil.copytree(listing.parent, library.folder / "pictures")
        for name, records in (("tags removed", [replace(one, tags=[]) for one in tagged]), ("with tags", tagged)):
            library.import_records(records)
            library.run("train", "--pictures")
            print(f"{name}:", click_figures(library, shows))


def trees(sources: TrainedSources) -> None:
    print("evaluation library:", sources.trained(*EVALUATION).call("tree_figures.shelves"))
    print("world:", sources.trained("world").call("tree_figures.other_places"))
    for names, labels in ((EVALUATION, SHOWN_SAMPLE), (MIXED, MIXED_SHOWN_SAMPLE)):
        print(f"{' + '.join(names)}:", sources.trained(*names).call("tree_figures.random_relations", labels))


def moderation(sources: TrainedSources) -> None:
    with scratch_library(copy_of=sources.trained("mirflickr")) as library:
        print(library.call("photo_replay.replay", sources.photo_labels("mirflickr")))
    with scratch_library(copy_of=sources.trained(*EVALUATION)) as library:
        print(library.call("queue_replay.replay"))


# The tag model learns from the starter's answers, and the relation model from those of both.
REFITS: list[Callable[[TrainedSources], None]] = [starter, tags, relations, sight]
MEASURES = [articles, samples, clicks, languages, countries, pictures, trees, moderation]
STEPS = {step.__name__: step for step in [*REFITS, *MEASURES]}


def main() -> None:
    parser = ArgumentParser("python -m training", description="Refit the shipped models, in place, and measure them.")
    parser.add_argument("folder", type=Path, help="holds photos/, wikipedia/ and labels/; see docs/rebuilding.md")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="these steps alone")
    arguments = parser.parse_args()
    with ExitStack() as cleanup:
        sources = TrainedSources(arguments.folder.resolve(), cleanup)
        for name in (name for name in STEPS if name in arguments.only):
            print(f"## {name}", flush=True)
            try:
                STEPS[name](sources)
            except MissingSource as error:
                sys.exit(f"{error}, which this step needs. Add it, or choose other steps with --only.")


def _libraries(sources: SourceFolder, *libraries: Sequence[str]) -> list[object]:
    return [argument for names in libraries for argument in ("--library", *sources.photos(*names))]


def _run(module: str, *arguments: object) -> None:
    """In a process of its own, which loads the models that the steps before it wrote."""
    subprocess.run([sys.executable, "-m", f"training.{module}", *map(str, arguments)], check=True)


if __name__ == "__main__":
    main()
