"""Selections that people have named."""

from django.conf import settings
from django.db import models


class SavedSelection(models.Model):
    """It keeps the filters and not the photos, so it follows the library."""

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_selections")
    name = models.CharField(max_length=100)
    query = models.TextField(blank=True)  # of its page's address, without the `?`
    on_front_page = models.BooleanField(default=False)

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["by", "name"], name="one_selection_a_name")]

    def __str__(self) -> str:
        return self.name
