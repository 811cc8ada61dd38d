"""Whether the snapshot still shows the photos that the database holds."""

from pipeline.core.errors import CorruptSnapshot
from pipeline.index.snapshot import Snapshot
from pipeline.library.stores import SNAPSHOTS
from pipeline.models import Run, SiteSettings


def needs_publishing(site: SiteSettings) -> bool:
    """Every run that succeeds leaves the snapshot current, so only one that broke off since can have left it behind."""
    last_done = Run.objects.filter(status=Run.Status.DONE).order_by("-finished_at").first()
    if not site.snapshot or not last_done:
        return True
    broken_off = Run.objects.filter(
        kind__in=[Run.Kind.IMPORT, Run.Kind.PUBLISH],
        status__in=[Run.Status.FAILED, Run.Status.CANCELLED],
        finished_at__gt=last_done.started_at,
    )
    try:
        Snapshot(SNAPSHOTS[site.snapshot] / "index").verify()
    except CorruptSnapshot:
        return True
    return broken_off.exists()
