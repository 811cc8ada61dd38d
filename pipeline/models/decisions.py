"""What moderators have said."""

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from pipeline.core.rulings import Ruling


class DecisionQuerySet(models.QuerySet["Decision"]):
    def standing(self) -> DecisionQuerySet:
        """Those not undone, in the order in which they apply."""
        return self.filter(undone_at=None).order_by("pk")


class Decision(models.Model):
    """One act of a moderator. Its `Ruling`s apply, and are undone, together."""

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="decisions")
    at = models.DateTimeField(auto_now_add=True, db_index=True)
    # For a relation, one of Schmitz's: correct, inverted, synonym, related or noise.
    verdict = models.CharField(max_length=32)
    rulings = models.JSONField()
    # The concept that it is about, and what was done, in the labels of the day.
    term = models.TextField(blank=True)
    summary = models.TextField(blank=True)
    # The summary as a `Reason`, so that it can be read in any language. Release 0.1.0 stored none.
    sentence = models.JSONField(null=True, blank=True)
    # The key of the question that it answers, and the model's probability then; a free edit has neither.
    question = models.TextField(blank=True)
    confidence = models.FloatField(null=True, blank=True)
    undone_at = models.DateTimeField(null=True, blank=True, db_index=True)
    undone_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")

    objects = DecisionQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.verdict} by {self.by}"

    @property
    def ruling_list(self) -> list[Ruling]:
        return msgspec.convert(self.rulings, list[Ruling])


class Skip(models.Model):
    """A question that one moderator would rather leave to the others."""

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="skips")
    question = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"skip by {self.by}"


class Report(models.Model):
    """A visitor's word that a concept is wrong. It is open until a decision closes it."""

    MAX_LENGTH = 1000

    term = models.TextField()
    text = models.CharField(max_length=MAX_LENGTH)
    at = models.DateTimeField(auto_now_add=True)
    # A keyed hash of where it came from, to limit the rate by.
    sender = models.CharField(max_length=64, blank=True, db_index=True)
    decision = models.ForeignKey(Decision, models.SET_NULL, null=True, blank=True, related_name="reports")

    def __str__(self) -> str:
        return f"report on {self.term}"
