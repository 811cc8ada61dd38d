"""The log of what happened to photos."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Change(models.Model):
    """One act on any number of photos. Web processes read the log to see what is newer than their snapshot."""

    class Kind(models.TextChoices):
        IMPORT = "import", _("Import")
        EDIT = "edit", _("Edit")
        UNDO = "undo", _("Undo")
        PICTURES = "pictures", _("Pictures read")

    kind = models.CharField(max_length=16, choices=Kind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="changes")
    at = models.DateTimeField(auto_now_add=True)
    # The photos' keys, as [first, last] of each consecutive range, and how many they are.
    photos = models.JSONField()
    count = models.PositiveIntegerField()
    # Of an edit or its undoing: the `Edit`. What it replaced is still in the photos' statements.
    asked = models.JSONField(null=True, blank=True)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="undo")

    class Meta:
        indexes = [models.Index(fields=["kind", "id"], name="changes_by_kind")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"
