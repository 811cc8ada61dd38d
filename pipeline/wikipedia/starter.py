"""Rebuilds the model that ships with ClassTag: `python -m pipeline.wikipedia.starter DUMP...`."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.categories import Category, Method
from pipeline.progress import silent
from pipeline.shards import on_every_core
from pipeline.wikipedia.model import STARTER, TITLE_SVMS, TagModel
from pipeline.wikipedia.names import MAIN_LANGUAGES, Name, write_names
from pipeline.wikipedia.sources import read_wikis
from pipeline.wikipedia.training import learn

_NAMES = 270_000  # as many as fit in 5 MB
_SELDOM_TAGGED = {Category.PERSON: 0.2, Category.OTHER: 0.15, Category.GROUP: 0.4, Category.ACT: 0.4}


def worth(name: Name) -> float:
    """How likely a name is to be a photo's tag, and to be classified rightly."""
    if name.language not in MAIN_LANGUAGES:
        return 0
    photographed = sum(share**2 * _SELDOM_TAGGED.get(category, 1) for category, share in name.shares.items())
    words = len(name.text.split())
    has_digits = any(character.isdigit() for character in name.text)
    evidence = name.links + name.known + 5 * bool(name.paper and name.language == "en")
    return evidence * photographed * 0.6 ** max(words - 3, 0) * (0.3 if has_digits else 1)


def cut_down(model: TagModel, target: Path) -> None:
    kept = sorted(model.names, key=worth, reverse=True)[:_NAMES]
    write_names(sorted(kept, key=lambda name: name.key), target)
    shutil.copyfile(model.folder / TITLE_SVMS, target / TITLE_SVMS)


def rebuild(dumps: Sequence[str]) -> None:
    with TemporaryDirectory() as scratch:
        [english] = read_wikis(dumps, Path(scratch), on_every_core, silent)
        print(learn(english, None, Method.BEST, "recall", Path(scratch) / "en", silent))
        cut_down(TagModel.load(Path(scratch) / "en" / "model"), STARTER)


if __name__ == "__main__":
    rebuild(sys.argv[1:])
