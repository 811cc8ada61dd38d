"""People and their invitations."""

from typing import Any

from django.db import transaction
from rest_framework import serializers

from accounts.addresses import link
from accounts.branches import branch_terms
from accounts.invitations import invite
from administration.serializers.fields import Lines, blamed_on
from pipeline.models import Invitation, SiteSettings, User

ROLES = [
    (User.Role.VISITOR.value, "Visitor: browses"),
    (User.Role.MODERATOR.value, "Moderator: also edits the trees"),
    (User.Role.ADMIN.value, "Admin: does and sees everything"),
]


def _branches() -> Lines:
    return Lines(
        label="Limit a moderator to branches",
        help_text="Concepts by name or id, such as birds. With none there is no limit.",
        max_length=100,
        required=False,
    )


class PersonSerializer(serializers.ModelSerializer[User]):
    role = serializers.ChoiceField(ROLES)
    branches = _branches()
    is_active = serializers.BooleanField(
        label="May sign in", help_text="Without it their sessions and tokens stop working. Their decisions stay."
    )

    class Meta:
        model = User
        fields = ["id", "username", "role", "branches", "is_active", "date_joined", "last_login"]
        read_only_fields = ["username", "date_joined", "last_login"]

    def update(self, instance: User, validated_data: dict[str, Any]) -> User:
        role = validated_data.get("role", instance.role)
        # Limits that stay as they were are not looked up again: their concepts may be gone for now.
        if (names := validated_data.get("branches", instance.branches)) != instance.branches:
            with blamed_on("branches"):
                validated_data["branches"] = branch_terms(names, role)
        if role != User.Role.MODERATOR:
            validated_data["branches"] = []
        with transaction.atomic():
            SiteSettings.objects.select_for_update().get_or_create(pk=1)  # two admins cannot demote each other
            User.objects.filter(pk=instance.pk).update(**validated_data)
            if not User.admins().exists():
                raise serializers.ValidationError({"role": ["The site needs an admin. Make someone else one first."]})
            instance.invitations.exclude(by__in=User.admins()).delete()
        instance.refresh_from_db()
        return instance


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    role = serializers.ChoiceField(ROLES, initial=User.Role.MODERATOR.value)
    branches = _branches()
    note = serializers.CharField(
        label="Who it is for", help_text="Only admins see this.", max_length=200, allow_blank=True, required=False
    )
    by = serializers.CharField(source="by.username", allow_null=True, read_only=True)
    link = serializers.SerializerMethodField(help_text="Given once, when it is made.")

    class Meta:
        model = Invitation
        fields = ["id", "role", "branches", "note", "by", "expires_at", "link"]
        read_only_fields = ["expires_at"]

    def get_link(self, invitation: Invitation) -> str | None:
        return self.context.get("link")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        with blamed_on("branches"):
            return attrs | {"branches": branch_terms(attrs.get("branches", []), attrs["role"])}

    def create(self, validated_data: dict[str, Any]) -> Invitation:
        invitation, path = invite(**validated_data)
        self.context["link"] = link(path, self.context["request"])
        return invitation


class ResetLinkSerializer(serializers.Serializer[dict[str, str]]):
    link = serializers.CharField(help_text="It works once, and for three days.")
