"""What the site is serving now: the snapshot with its tail, and its trees with every ruling applied."""

import atexit
import shutil
import tempfile
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from pipeline.core.folders import data_folder
from pipeline.core.rulings import Ruling
from pipeline.index.attributes import FILE_NAME, RESTRICTED, Attribute
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree
from pipeline.library.following import Follower
from pipeline.library.standing import StandingDecisions
from pipeline.library.stores import SNAPSHOTS
from pipeline.models import SiteSettings, Source

_loading = threading.Lock()


@dataclass(frozen=True)
class Served:
    site: SiteSettings
    folder: Path
    snapshot: Snapshot
    decisions: StandingDecisions
    tree: Tree

    @property
    def vocabulary(self) -> Path:
        """For `Vocabulary.load_part`: what was learned, as fitted to this snapshot's photos."""
        return self.folder / "vocabulary"


def current() -> Served:
    """One query, unless a run, an edit or a decision has changed something since this process last asked."""
    site = SiteSettings.load()
    with _loading:
        folder = SNAPSHOTS[site.snapshot] if site.snapshot else _empty_snapshot(data_folder())
        snapshot = _follower(folder).catch_up(site)
        ruled = _ruled(folder, site.imported_revision, site.approved_only, _withheld(site))
        ruled.catch_up(snapshot, site.revision)
        return Served(site, folder, snapshot, ruled.decisions, ruled.tree)


def current_rulings() -> list[Ruling]:
    """Imported hierarchies come first, so that decisions outrank them."""
    return _imported_rulings() + StandingDecisions({}).refreshed().rulings()


@lru_cache(maxsize=1)
def _follower(folder: Path) -> Follower:
    return Follower(folder)


class _Ruled:
    """One process's trees. A decision lays only the top layer anew."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.decisions, self._revision = tree, StandingDecisions({}), -1

    def catch_up(self, snapshot: Snapshot, revision: int) -> None:
        self.tree = self.tree.following(snapshot)
        if revision != self._revision:
            self.decisions = self.decisions.refreshed()
            self.tree, self._revision = self.tree.with_rulings(self.decisions.rulings()), revision


@lru_cache(maxsize=1)
def _ruled(folder: Path, imported_revision: int, approved_only: bool, withheld: frozenset[str]) -> _Ruled:
    return _Ruled(Tree(_follower(folder).snapshot, (), approved_only, withheld, _imported_rulings()))


def _imported_rulings() -> list[Ruling]:
    """Read as text: a long keyword list would be slow to pass through dictionaries."""
    stored = Source.objects.order_by("id").values_list(Cast("rulings", TextField()), flat=True)
    return [ruling for text in stored for ruling in msgspec.json.decode(text, type=list[Ruling])]


def _withheld(site: SiteSettings) -> frozenset[str]:
    shown = {Attribute.FOLDER: site.show_folders, Attribute.PERSON: site.show_people, FILE_NAME: site.show_file_names}
    return frozenset(name for name in RESTRICTED if not shown[name])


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
