"""When a new snapshot is needed, and when one is only worth having."""

from datetime import timedelta

from django.db.models import Max, Q, Sum
from django.utils import timezone

from pipeline.core.errors import CorruptSnapshot
from pipeline.index.snapshot import Snapshot
from pipeline.library.changes import MOST_IMPORTED
from pipeline.library.stores import SNAPSHOTS
from pipeline.models import Change, Decision, Run, SiteSettings

LONG_TAIL = MOST_IMPORTED // 2  # photos
QUIET = timedelta(seconds=30)
REST = 10  # times as long as the last snapshot took, so that steady edits leave the machine to other work


def needs_publishing(site: SiteSettings, *, thorough: bool = True) -> bool:
    """The snapshot and its tail cannot show the library. A `thorough` check reads every byte of the snapshot."""
    imports = Change.objects.filter(pk__gt=site.snapshot_change, kind=Change.Kind.IMPORT)
    if not site.snapshot or imports.aggregate(photos=Sum("count", default=0))["photos"] > MOST_IMPORTED:
        return True
    try:
        snapshot = Snapshot(SNAPSHOTS[site.snapshot] / "index")
        if thorough:
            snapshot.verify()
    except CorruptSnapshot:
        return True
    return False


def tail_is_due(site: SiteSettings) -> bool:
    """The tail is folded into a new snapshot when it is long or the edits have paused, and no other run is waiting."""
    if site.last_change <= site.snapshot_change or not _is_rested():
        return False
    tail = Change.objects.filter(pk__gt=site.snapshot_change).aggregate(photos=Sum("count"), newest=Max("at"))
    return bool(tail["photos"]) and (tail["photos"] >= LONG_TAIL or timezone.now() - tail["newest"] >= QUIET)


def lessons_are_due(site: SiteSettings) -> bool:
    """Moderators have judged photos, or undone that, and a new snapshot would pass it on to those that look alike."""
    if not site.pictures or not _is_rested():
        return False
    last = Run.objects.filter(kind=Run.Kind.PUBLISH).first()
    newer = Q(at__gt=last.created_at) | Q(undone_at__gt=last.created_at) if last else Q()
    return Decision.objects.filter(newer, rulings__0__has_key="photos").exists()


def _is_rested() -> bool:
    if Run.objects.filter(status__in=[Run.Status.QUEUED, Run.Status.RUNNING]).exists():
        return False
    last = Run.objects.filter(kind=Run.Kind.PUBLISH).first()
    if not last or not last.finished_at:
        return True
    return timezone.now() - last.finished_at >= max(QUIET, timedelta(seconds=REST * last.seconds))
