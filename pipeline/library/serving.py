"""What the site is serving now: the snapshot, and its trees with every ruling applied."""

import atexit
import shutil
import tempfile
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pipeline.core.folders import data_folder
from pipeline.core.rulings import Ruling
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree
from pipeline.library.stores import SNAPSHOTS, TAG_MODELS
from pipeline.models import Decision, SiteSettings, Source

if TYPE_CHECKING:
    from pipeline.wikipedia.model import TagModel

_loading = threading.Lock()


@dataclass(frozen=True)
class Served:
    site: SiteSettings
    folder: Path
    snapshot: Snapshot
    rulings: list[Ruling]
    tree: Tree

    @property
    def vocabulary(self) -> Path:
        """For `Vocabulary.load_part`: what was learned, as fitted to this snapshot's photos."""
        return self.folder / "vocabulary"


def current() -> Served:
    """One query, unless a run or a decision has changed something since this process last asked."""
    site = SiteSettings.load()
    with _loading:
        folder = SNAPSHOTS[site.snapshot] if site.snapshot else _empty_snapshot(data_folder())
        return Served(site, folder, _snapshot(folder), *_tree(folder, site.revision, site.approved_only))


def current_rulings() -> list[Ruling]:
    """Imported hierarchies come first, so that decisions outrank them."""
    imported = Source.objects.order_by("id").values_list("rulings", flat=True)
    decided = Decision.objects.filter(undone_at=None).order_by("id").values_list("rulings", flat=True)
    return msgspec.convert([ruling for rulings in (*imported, *decided) for ruling in rulings], list[Ruling])


def tag_model(site: SiteSettings) -> "TagModel":
    """The model from the last training on Wikipedia, or the starter."""
    from pipeline.wikipedia.model import TagModel

    folder = TAG_MODELS[site.tag_model]
    return TagModel.load(folder) if site.tag_model and folder.exists() else TagModel.starter()


@lru_cache(maxsize=1)
def _snapshot(folder: Path) -> Snapshot:
    return Snapshot(folder / "index")


@lru_cache(maxsize=1)
def _tree(folder: Path, revision: int, approved_only: bool) -> tuple[list[Ruling], Tree]:
    rulings = current_rulings()
    return rulings, Tree(_snapshot(folder), rulings, approved_only)


@cache
def _empty_snapshot(data: Path) -> Path:
    """What a data folder serves before its first run."""
    from pipeline.core.corpus import Corpus
    from pipeline.core.filings import Filings
    from pipeline.core.vocabulary import Vocabulary
    from pipeline.index.publishing import write_snapshot

    scratch = Path(tempfile.mkdtemp(prefix="classtag-"))
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    write_snapshot(scratch / "empty", Corpus.from_records([]), Vocabulary(), Filings.join([]), [], [])
    return scratch / "empty"
