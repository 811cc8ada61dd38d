"""Rebuilds the model that ships with ClassTag: `python -m training.starter DUMP...`."""

import shutil
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.core.categories import Category, Method
from pipeline.core.progress import silent
from pipeline.core.shards import on_every_core
from pipeline.wikipedia.model import STARTER, TITLE_SVMS, TagModel
from pipeline.wikipedia.names import MAIN_LANGUAGES, Name, write_names
from pipeline.wikipedia.sources import read_wikis
from pipeline.wikipedia.training import learn

_NAMES = 345_000  # as many as fit in 5 MB
_SELDOM_TAGGED = {Category.PERSON: 0.15, Category.OTHER: 0.2, Category.GROUP: 0.3, Category.ACT: 0.3}


def worth(name: Name) -> float:
    """How likely a name is to be a photo's tag: short, much linked names of things that can be photographed."""
    if name.language not in MAIN_LANGUAGES:
        return 0
    photographed = sum(share * _SELDOM_TAGGED.get(category, 1) for category, share in name.shares.items())
    evidence = name.links + name.known + 5 * bool(name.paper and name.language == "en")
    awkward = any(character.isdigit() or character in ",(/" for character in name.text)
    return evidence * photographed / len(name.text.split()) * (0.25 if awkward else 1)


def cut_down(model: TagModel, target: Path) -> None:
    kept = sorted(model.names, key=worth, reverse=True)[:_NAMES]
    write_names(sorted(kept, key=lambda name: name.key), target)
    shutil.copyfile(model.folder / TITLE_SVMS, target / TITLE_SVMS)


def rebuild(dumps: Sequence[str], target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        [english] = read_wikis(dumps, Path(scratch), on_every_core, silent)
        print(learn(english, None, Method.BEST, "recall", Path(scratch) / "en", silent))
        cut_down(TagModel.load(Path(scratch) / "en" / "model"), target)


if __name__ == "__main__":
    parser = ArgumentParser(description="Rebuild the starter model from English Wikipedia dumps.")
    parser.add_argument("dumps", nargs="+", metavar="DUMP")
    parser.add_argument("--output", type=Path, default=STARTER)
    arguments = parser.parse_args()
    rebuild(arguments.dumps, arguments.output)
