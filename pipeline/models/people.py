"""The people who sign in, and the secrets that let them."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any, Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

INVITATION_LIFE = timedelta(days=7)


class User(AbstractUser):
    class Role(models.TextChoices):
        VISITOR = "visitor"
        MODERATOR = "moderator"
        ADMIN = "admin"

    role = models.CharField(max_length=16, choices=Role, default=Role.VISITOR)
    # Terms of the branches that a moderator is limited to; empty for no limit.
    branches = models.JSONField(default=list, blank=True)
    # Sessions and reset links depend on it, so those from before a suspension never work again.
    suspensions = models.PositiveIntegerField(default=0, db_default=0)

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django's `createsuperuser` knows nothing of roles.
        if self._state.adding and self.is_superuser:
            self.role = self.Role.ADMIN
        super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + str(self.suspensions or "")

    @property
    def is_admin(self) -> bool:
        return self.role == self.Role.ADMIN

    @property
    def is_moderator(self) -> bool:
        return self.role in (self.Role.MODERATOR, self.Role.ADMIN)

    @classmethod
    def admins(cls) -> models.QuerySet[User]:
        return cls.objects.filter(role=cls.Role.ADMIN, is_active=True)


class Credential(models.Model):
    """A random secret that is shown once. Only its hash is stored, so a copy of the database lets no one in."""

    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["-id"]

    @classmethod
    def issue(cls, **fields: Any) -> tuple[Self, str]:
        secret = secrets.token_urlsafe(32)
        return cls._default_manager.create(digest=cls.digest_of(secret), **fields), secret

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()


def invitation_deadline() -> datetime:
    return timezone.now() + INVITATION_LIFE


class Invitation(Credential):
    """Accepting it deletes it."""

    role = models.CharField(max_length=16, choices=User.Role)
    branches = models.JSONField(default=list, blank=True)
    note = models.CharField(max_length=200, blank=True)
    by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="invitations")
    expires_at = models.DateTimeField(default=invitation_deadline)
    # Printed at start-up, and void as soon as the site has an admin.
    first_admin = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"invitation as {self.role}"

    @classmethod
    def open(cls) -> models.QuerySet[Invitation]:
        unexpired = cls.objects.filter(expires_at__gt=timezone.now())
        return unexpired.filter(first_admin=False) if User.admins().exists() else unexpired


class ApiToken(Credential):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.name


class SignInAttempt(models.Model):
    """One that has not succeeded, counted against one limit."""

    counter = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"attempt at {self.at}"
