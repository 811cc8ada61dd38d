"""What moderators have said."""

from django.conf import settings
from django.db import models


class Decision(models.Model):
    """One act of a moderator. Its `Ruling`s apply, and are undone, together."""

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="decisions")
    at = models.DateTimeField(auto_now_add=True)
    # For a relation, one of Schmitz's: correct, inverted, synonym, related or noise.
    verdict = models.CharField(max_length=32)
    rulings = models.JSONField()
    undone_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.verdict} by {self.by}"
