"""Photos, and where they came from."""

from django.db import models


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


class Photo(models.Model):
    """Holds a `PhotoRecord`, whose id is `key`."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="photos")
    key = models.TextField()
    # As typed, one a line, with an admin's edits applied.
    tags = models.TextField(blank=True)
    owner = models.TextField(blank=True)
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    taken = models.CharField(max_length=19, blank=True)
    uploaded = models.CharField(max_length=19, blank=True)
    lat = models.FloatField(null=True, blank=True)
    lon = models.FloatField(null=True, blank=True)
    license = models.TextField(blank=True)
    url = models.TextField(blank=True)
    path = models.TextField(blank=True)
    page_url = models.TextField(blank=True)
    private = models.BooleanField(default=False)
    # Upright, in pixels; 0 if unknown.
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    # By an admin, or from its folder. The row stays, and with it the edits.
    removed = models.BooleanField(default=False)
    # An admin's `Edits`, which each import applies again.
    edits = models.JSONField(null=True, blank=True)
    # The keyword paths that came with it, one a line, with tabs between the steps.
    hierarchy = models.TextField(blank=True)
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
