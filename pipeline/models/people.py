"""The people who sign in."""

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    class Role(models.TextChoices):
        VISITOR = "visitor"
        MODERATOR = "moderator"
        ADMIN = "admin"

    role = models.CharField(max_length=16, choices=Role, default=Role.VISITOR)
    # Terms of the branches that a moderator is limited to; empty for no limit.
    branches = models.JSONField(default=list, blank=True)

    @property
    def is_admin(self) -> bool:
        return self.role == self.Role.ADMIN

    @property
    def is_moderator(self) -> bool:
        return self.role in (self.Role.MODERATOR, self.Role.ADMIN)
