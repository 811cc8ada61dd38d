"""`classtag password`."""

from argparse import ArgumentParser
from typing import Any

from accounts.addresses import link
from accounts.invitations import reset_path
from pipeline.core.errors import ClassTagError
from pipeline.management.base import ClassTagCommand
from pipeline.models import User


class Command(ClassTagCommand):
    help = "Reset a lost password: print a one-time link at which to choose a new one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        if not (user := User.objects.filter(username=username).first()):
            admins = ", ".join(admin.username for admin in User.admins())
            advice = f"The admins are: {admins}." if admins else "Make an admin with `classtag invite admin`."
            raise ClassTagError(f"No one is called {username}. {advice}")
        path = reset_path(user)
        self.say(f"Open this link to choose a new password for {username}:")
        self.stdout.write(link(path))
