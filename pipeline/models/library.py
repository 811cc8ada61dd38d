"""Photos, and where they came from."""

from django.db import models

from pipeline.models.columns import RecordColumns


class Source(models.Model):
    """One file, folder or service that photos are imported from."""

    kind = models.CharField(max_length=32)
    location = models.TextField(unique=True)
    name = models.TextField()
    # Hierarchies that came with it, as `Ruling`s.
    rulings = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.name


class PhotoQuerySet(models.QuerySet["Photo"]):
    def visible(self, *, admin: bool) -> "PhotoQuerySet":
        return self.filter(removed=False) if admin else self.filter(removed=False, private=False)


class Photo(RecordColumns):
    """Holds a `PhotoRecord`, whose id is `key`."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="photos")
    key = models.TextField()
    path = models.TextField(blank=True)
    # Upright, in pixels; 0 if unknown.
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    # By an admin, or from its folder. The row stays, and with it the edits.
    removed = models.BooleanField(default=False)
    # An admin's `Edits`, which each import applies again.
    edits = models.JSONField(null=True, blank=True)
    # What an import compares: a hash of the record, the files' sizes and times, and a hash of part of the picture.
    digest = models.BigIntegerField(default=0)
    stamp = models.TextField(blank=True)
    fingerprint = models.TextField(blank=True)

    objects = PhotoQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "source"], name="one_photo_a_key_in_a_source")]
        indexes = [models.Index(fields=["source"], condition=models.Q(removed=True), name="removed_photos")]

    def __str__(self) -> str:
        return self.title or self.key

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split("\n") if self.tags else []
