"""What admins choose for the whole site."""

from django.db import models
from django.db.models import F


class SiteSettings(models.Model):
    """A single row."""

    public = models.BooleanField(default=False)
    approved_only = models.BooleanField(default=False)
    simulated = models.BooleanField(default=False)
    # Hours between scheduled runs; 0 for none.
    train_every = models.PositiveIntegerField(default=0)
    train_after_import = models.BooleanField(default=False)
    # Counts changes to the rulings, so that each web process knows when its trees are stale.
    revision = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return "site settings"

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def next_revision(cls) -> None:
        """Call first in a transaction that changes rulings: the row's lock also makes such transactions take turns."""
        cls.load()
        cls.objects.update(revision=F("revision") + 1)
