"""`classtag worker`."""

from typing import Any

from classtag_site import servers
from pipeline.management.base import ClassTagCommand


class Command(ClassTagCommand):
    help = "Run a Celery worker alone, for a site on several machines."

    def handle(self, *args: Any, **options: Any) -> None:
        self.say("The worker is running. Press Ctrl-C to stop.")
        servers.supervise({"worker": ()}, self.say)
