"""`classtag invite`."""

from argparse import ArgumentParser
from typing import Any

from accounts.addresses import link
from accounts.invitations import invite
from pipeline.management.base import ClassTagCommand
from pipeline.models import User


class Command(ClassTagCommand):
    help = "Print a one-time link with which someone creates an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("role", choices=User.Role.values)
        parser.add_argument(
            "--branch", action="append", default=[], help="limit a moderator to this concept and all below; repeatable"
        )

    def handle(self, *, role: str, branch: list[str], **options: Any) -> None:
        from accounts.branches import branch_terms

        invitation, path = invite(role, branch_terms(branch, role))
        self.say(f"This link makes one {role}, until {invitation.expires_at:%d %B %Y}:")
        self.stdout.write(link(path))
