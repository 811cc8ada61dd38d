"""Photos, where they came from, and what each source says of them."""

from django.db import models

from pipeline.core.source_kinds import FLICKR_KINDS
from pipeline.models.columns import RecordColumns

_FLICKR_FAMILY = -1


class Source(models.Model):
    """One file, folder or service that photos are imported from."""

    kind = models.CharField(max_length=32)
    location = models.TextField(unique=True)
    name = models.TextField()
    # The `ImportOptions` that its table was last read with.
    options = models.JSONField(default=dict, blank=True)
    # Its file's time, or when its folder was last read, in nanoseconds.
    written = models.BigIntegerField(default=0)
    # The number of the first source that it is a copy or another edition of; 0 if there is none.
    copy_of = models.BigIntegerField(default=0)
    # Its public photos' keyword paths, or None until they are collected again; and the `Ruling`s that it brings.
    paths = models.JSONField(null=True, blank=True)
    rulings = models.JSONField(default=list, blank=True)
    # False in a library from release 0.1.0, until `library.upgrading` has seen to it.
    has_statements = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def family(self) -> int:
        """Among sources of one family, an equal id means the same photo."""
        return _FLICKR_FAMILY if self.kind in FLICKR_KINDS else self.copy_of or self.pk


class PhotoQuerySet(models.QuerySet["Photo"]):
    def visible(self, *, admin: bool) -> PhotoQuerySet:
        return self.filter(removed=False) if admin else self.filter(removed=False, private=False)


class Photo(RecordColumns):
    """The merge of its statements and edits, which only `library.writing` changes."""

    # Of its leading statement.
    source = models.ForeignKey(Source, models.CASCADE, related_name="photos")
    key = models.TextField()
    digest = models.BigIntegerField(default=0)
    # Its `PictureFile`.
    path = models.TextField(blank=True)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    stamp = models.TextField(blank=True)
    fingerprint = models.TextField(blank=True)
    # Removed by an admin, or because all its statements are withdrawn. The row stays, and with it the edits.
    removed = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    # The `Edit`s that have not been undone, oldest first.
    edits = models.JSONField(null=True, blank=True)

    objects = PhotoQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "source"], name="one_photo_a_key_in_a_source")]
        indexes = [models.Index(fields=["source"], condition=models.Q(removed=True), name="removed_photos")]

    def __str__(self) -> str:
        return self.title or self.key

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split("\n") if self.tags else []


class StatementRow(models.Model):
    """A `Statement` as JSON, with the columns that it is looked up by.

    A photo with one record, no picture file and no edit has no such row: its own columns say the same. That halves
    the size of the largest libraries, and the time to import them.
    """

    photo = models.ForeignKey(Photo, models.CASCADE, related_name="statements")
    source = models.ForeignKey(Source, models.CASCADE, related_name="statements")
    key = models.TextField()
    digest = models.BigIntegerField()
    basis = models.PositiveSmallIntegerField()
    withdrawn = models.BooleanField()
    path = models.TextField(db_index=True)
    fingerprint = models.TextField()
    # A picture file's stem; or `?` and the stem of the picture that a record seeks.
    name = models.TextField()
    body = models.TextField()

    class Meta:
        db_table = "pipeline_statement"
        constraints = [models.UniqueConstraint(fields=["key", "source"], name="one_statement_a_key_in_a_source")]
        indexes = [models.Index(fields=[column], name=f"statements_by_{column}") for column in ("fingerprint", "name")]

    def __str__(self) -> str:
        return self.key
