"""When trainings start by themselves."""

from datetime import datetime, timedelta

import msgspec
from django.db.models import Max
from django.utils import timezone

from pipeline.models import Change, Decision, Run, SiteSettings
from pipeline.runs.options import PicturesReport

QUIET_AFTER_UNDO = timedelta(minutes=1)


def next_training(site: SiteSettings) -> datetime | None:
    """By the hours between trainings; a time in the past means now."""
    if not site.train_every or not site.snapshot:
        return None
    last = Run.objects.filter(kind=Run.Kind.TRAIN).first()
    return last.created_at + timedelta(hours=site.train_every) if last else timezone.now()


def training_is_due() -> bool:
    site = SiteSettings.load()
    last = Run.objects.filter(kind=Run.Kind.TRAIN).first()
    if not site.snapshot or (last and last.is_active):
        return False
    if (due := next_training(site)) and due <= timezone.now():
        return True
    if last and _learned_from_the_undone(site, last):
        return True
    imports = Run.objects.filter(kind=Run.Kind.IMPORT, status=Run.Status.DONE)
    changes = Change.objects.filter(kind=Change.Kind.IMPORT)
    if last:
        since = last.started_at or last.created_at
        imports, changes = imports.filter(finished_at__gt=since), changes.filter(at__gt=since)
    # A look at a watched folder may find nothing.
    counted = imports if changes.exists() else imports.exclude(options__has_key="watched")
    return site.train_after_import and counted.exists()


def _learned_from_the_undone(site: SiteSettings, last: Run) -> bool:
    """What a decision taught must go with it. One training is tried for each undo, and none over a later restore."""
    since = last.started_at or last.created_at
    undone = Decision.objects.filter(at__lt=last.finished_at or since, undone_at__gt=since).exclude(rulings=[])
    newest = undone.aggregate(at=Max("undone_at"))["at"]
    return bool(newest) and last.vocabulary == site.vocabulary and newest < timezone.now() - QUIET_AFTER_UNDO


def pictures_are_due(site: SiteSettings, worker_started: datetime) -> bool:
    """Some may be unseen. An admin's Cancel holds, and a run that failed is tried again only by the next worker."""
    if not site.pictures or Run.objects.filter(status__in=[Run.Status.QUEUED, Run.Status.RUNNING]).exists():
        return False
    last = Run.objects.filter(kind=Run.Kind.PICTURES).first()
    if last is None:
        return True
    if last.status != Run.Status.DONE:
        by_admin = last.cancel_requested or (last.status == Run.Status.CANCELLED and not last.started_at)
        return not by_admin and last.created_at < worker_started
    report = msgspec.convert(last.report, PicturesReport)
    return bool(report.left) or Change.objects.filter(pk__gt=report.change, kind=Change.Kind.IMPORT).exists()
