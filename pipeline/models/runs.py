"""The record of each execution of the pipeline."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone


class Run(models.Model):
    class Kind(models.TextChoices):
        TRAIN = "train"
        IMPORT = "import"
        PUBLISH = "publish"  # serve the photos as they are now, with what the last training learned
        RESTORE = "restore"  # the same, with what an earlier one learned
        PICTURES = "pictures"  # look at the pictures that the model has not seen yet

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    kind = models.CharField(max_length=16, choices=Kind)
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    options = models.JSONField(default=dict, blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="runs")
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    stage = models.CharField(max_length=64, blank=True)
    progress = models.FloatField(default=0)
    cancel_requested = models.BooleanField(default=False)
    log = models.TextField(blank=True)
    error = models.TextField(blank=True)
    # The folder of what a training learned, while it is kept for restoring.
    vocabulary = models.CharField(max_length=64, blank=True)
    # A training's figures, or an import's report.
    report = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["status"], condition=Q(status="running"), name="one_run_at_a_time")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.status in (self.Status.QUEUED, self.Status.RUNNING)

    @property
    def restorable(self) -> bool:
        return bool(self.vocabulary)

    @property
    def seconds(self) -> float:
        """How long it has run."""
        return ((self.finished_at or timezone.now()) - self.started_at).total_seconds() if self.started_at else 0

    @property
    def seconds_left(self) -> int | None:
        if self.status != self.Status.RUNNING or not self.started_at or not self.heartbeat_at or not self.progress:
            return None
        taken = (self.heartbeat_at - self.started_at).total_seconds()
        return round(taken * (1 - self.progress) / self.progress) if self.progress >= 0.05 or taken >= 20 else None
