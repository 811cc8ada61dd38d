"""People and their invitations."""

from rest_framework import serializers

from administration.actions.people import MOST_BRANCHES
from administration.serializers.fields import TextList
from pipeline.models import Invitation, User

BRANCHES = "The concepts, by name or id, that a moderator is limited to."


class PersonSerializer(serializers.ModelSerializer[User]):
    branches = TextList(help_text=BRANCHES, max_length=MOST_BRANCHES, required=False)
    is_active = serializers.BooleanField(help_text="False ends their sessions, tokens and reset links for good.")

    class Meta:
        model = User
        fields = ["id", "username", "role", "branches", "is_active", "date_joined", "last_login"]
        read_only_fields = ["username", "date_joined", "last_login"]


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    branches = TextList(help_text=BRANCHES, max_length=MOST_BRANCHES, required=False)
    by = serializers.CharField(source="by.username", allow_null=True, read_only=True)
    link = serializers.SerializerMethodField(help_text="Given once, when it is made.")

    class Meta:
        model = Invitation
        fields = ["id", "role", "branches", "note", "by", "expires_at", "link"]
        read_only_fields = ["expires_at"]

    def get_link(self, invitation: Invitation) -> str | None:
        return self.context.get("link")


class ResetLinkSerializer(serializers.Serializer[dict[str, str]]):
    link = serializers.CharField(help_text="It works once, and for three days.")
