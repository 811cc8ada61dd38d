"""What admins choose for the whole site, and what it is serving."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import DEFAULT_DB_ALIAS, models, transaction
from django.db.models import F

from pipeline.models.prepared import PreparedQuery


class SiteSettings(models.Model):
    """A single row, which several processes write: save with `update_fields`."""

    public = models.BooleanField(default=False)
    approved_only = models.BooleanField(default=False)
    simulated = models.BooleanField(default=False)
    # Hours between scheduled runs; 0 for none.
    train_every = models.PositiveIntegerField(default=0)
    train_after_import = models.BooleanField(default=False)
    # The downloaded models that are turned on.
    pictures = models.BooleanField(default=False)
    translate = models.BooleanField(default=False)
    # Counts changes to the rulings, so that each web process knows when its trees are stale.
    revision = models.PositiveBigIntegerField(default=0)
    # Counts only the changes to imported hierarchies, which take longer to lay over a snapshot than decisions do.
    imported_revision = models.PositiveBigIntegerField(default=0)
    # The number of the newest `Change`, and of the newest that the snapshot holds. Those between are the tail.
    last_change = models.PositiveBigIntegerField(default=0)
    snapshot_change = models.PositiveBigIntegerField(default=0)
    # Whether visitors too see the names of folders, files and people.
    show_folders = models.BooleanField(default=False)
    show_file_names = models.BooleanField(default=False)
    show_people = models.BooleanField(default=False)
    # Names of folders in the data folder. A run switches them in the transaction that marks it done.
    snapshot = models.CharField(max_length=64, blank=True)
    vocabulary = models.CharField(max_length=64, blank=True)
    tag_model = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return "site settings"

    @classmethod
    def load(cls) -> SiteSettings:
        rows = _the_row().rows()
        return cls.from_db(DEFAULT_DB_ALIAS, (), rows[0]) if rows else cls.objects.get_or_create(pk=1)[0]

    @classmethod
    @contextmanager
    def changing_decisions(cls) -> Iterator[None]:
        """A transaction in which to check and change decisions. Such transactions take turns, by this row's lock.

        The served tree stays as it was until the block ends.
        """
        with transaction.atomic():
            cls.objects.select_for_update().get_or_create(pk=1)
            yield
            cls.objects.update(revision=F("revision") + 1)

    @classmethod
    @contextmanager
    def changing_rulings(cls) -> Iterator[None]:
        """The same, for one that may also change imported hierarchies."""
        with cls.changing_decisions():
            yield
            cls.objects.update(imported_revision=F("imported_revision") + 1)


@cache
def _the_row() -> PreparedQuery:
    return PreparedQuery(SiteSettings.objects.filter(pk=1).values_list())
