"""Refits the three shipped models and prints the figures of quality: `python -m training --help`."""

import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

from training.photo_figures import click_figures, country_figures, foreign_figures
from training.scratch_library import scratch_library
from training.sources import (
    ARTICLE_SAMPLE,
    FOREIGN_SAMPLE,
    RELATION_SAMPLE,
    SHOWN_SAMPLE,
    TAG_SAMPLE,
    MissingSource,
    SourceFolder,
)

EVALUATION = ("world", "parks")


def starter(sources: SourceFolder) -> None:
    _run("starter", *sources.dumps())


def tags(sources: SourceFolder) -> None:
    """It is fitted beside the starter and beside a model of the whole sample, as an admin's own would be."""
    libraries = _libraries(sources, EVALUATION, ["food"])
    with scratch_library() as library:
        library.run("train", "--wikipedia", *sources.dumps())
        [names] = library.folder.rglob("names.bin")
        _run("tags", *libraries, "--labels", TAG_SAMPLE, "--tag-model", names.parent)


def relations(sources: SourceFolder) -> None:
    libraries = _libraries(sources, EVALUATION, ["world", "explore", "food"], ["tate"], ["food"])
    _run("relations", *libraries, "--labels", RELATION_SAMPLE, "--shown", SHOWN_SAMPLE)


def articles(sources: SourceFolder) -> None:
    for method, setting in product(("best", "paper"), ("recall", "precision")):
        with scratch_library() as library:
            library.run("train", "--wikipedia", *sources.dumps(), "--method", method, "--setting", setting)
            print(f"{method}, {setting}:", library.evaluate(ARTICLE_SAMPLE))


def samples(sources: SourceFolder) -> None:
    """As `classtag evaluate` scores them. The weights of `best` have seen these labels."""
    with scratch_library() as library:
        for photos in sources.photos(*EVALUATION):
            library.run("import", photos)
        for method in ("best", "paper"):
            library.run("train", "--method", method)
            print(f"{method}, tags:", library.evaluate(TAG_SAMPLE))
            print(f"{method}, relations:", library.evaluate(RELATION_SAMPLE))


def clicks(sources: SourceFolder) -> None:
    for name in ("mirflickr", "tate", "dresden"):
        [photos] = sources.photos(name)
        print(f"{name}:", click_figures(photos, sources.photo_labels(name)))


def languages(sources: SourceFolder) -> None:
    [photos] = sources.photos("dresden")
    print("dresden:", click_figures(photos, sources.photo_labels("dresden"), "--translate"), flush=True)
    for code, figures in foreign_figures(sources.photos("explore", "world"), FOREIGN_SAMPLE):
        print(f"{code}:", figures, flush=True)


def countries(sources: SourceFolder) -> None:
    [photos], labels = sources.photos("world"), sources.photo_labels("countries")
    print("with positions:", country_figures(photos, labels, positions=True))
    print("positions hidden:", country_figures(photos, labels, positions=False))


# Each model learns from the answers of the one before it.
REFITS: list[Callable[[SourceFolder], None]] = [starter, tags, relations]
STEPS = {step.__name__: step for step in [*REFITS, articles, samples, clicks, languages, countries]}


def main() -> None:
    parser = ArgumentParser("python -m training", description="Refit the shipped models, in place, and measure them.")
    parser.add_argument("folder", type=Path, help="holds photos/, wikipedia/ and labels/; see docs/rebuilding.md")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="these steps alone")
    arguments = parser.parse_args()
    for name in (name for name in STEPS if name in arguments.only):
        print(f"## {name}", flush=True)
        try:
            STEPS[name](SourceFolder(arguments.folder.resolve()))
        except MissingSource as error:
            sys.exit(f"{error}, which this step needs. Add it, or choose other steps with --only.")


def _libraries(sources: SourceFolder, *libraries: Sequence[str]) -> list[object]:
    return [argument for names in libraries for argument in ("--library", *sources.photos(*names))]


def _run(module: str, *arguments: object) -> None:
    """In a process of its own, which loads the models that the steps before it wrote."""
    subprocess.run([sys.executable, "-m", f"training.{module}", *map(str, arguments)], check=True)


if __name__ == "__main__":
    main()
