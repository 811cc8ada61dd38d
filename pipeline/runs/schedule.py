"""When trainings start by themselves."""

from datetime import datetime, timedelta

from django.utils import timezone

from pipeline.models import Run, SiteSettings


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
    imports = Run.objects.filter(kind=Run.Kind.IMPORT, status=Run.Status.DONE)
    since = last.started_at or last.created_at if last else None
    return site.train_after_import and (imports.filter(finished_at__gt=since) if since else imports).exists()
