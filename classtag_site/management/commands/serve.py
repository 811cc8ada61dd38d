"""`classtag serve`."""

import os
import socket
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.conf import settings
from django.core.management import call_command

from accounts import addresses
from accounts.invitations import first_admin_path
from classtag_site import servers
from pipeline.management.base import ClassTagCommand
from pipeline.management.commands.train import PICTURES_HELP
from pipeline.models import Run, SiteSettings
from pipeline.runs import queue
from pipeline.runs.options import PicturesOptions


def add_address(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default=settings.LISTEN_HOST, help="the address to listen on (default: loopback)")
    parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: 8000)")


class Command(ClassTagCommand):
    help = "Serve the site, with its worker. With paths, import them and train first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="*", metavar="PATH", help="photos to import first")
        add_address(parser)
        parser.add_argument("--pictures", action=BooleanOptionalAction, help=PICTURES_HELP)
        parser.add_argument("--no-worker", action="store_true", help="leave runs to `classtag worker`")

    def handle(self, *args: Any, **options: Any) -> None:
        with servers.listen(options["host"], options["port"]) as listener:
            os.environ["CLASSTAG_HOST"] = options["host"]
            self.prepare(options)
            self.catch_up()
            calls: dict[str, tuple[Any, ...]] = {"web": (listener, settings.WEB_WORKERS)}
            if not options.get("no_worker"):
                calls["worker"] = ()
                queue.worker_pulse().touch()  # it is about to start
            if options.get("pictures") is not None:
                self.switch_pictures(options["pictures"])
            self.announce(listener)
            servers.supervise(calls, self.say)

    def prepare(self, options: dict[str, Any]) -> None:
        if options["paths"]:
            call_command("import", *options["paths"])
            self.run(Run.Kind.TRAIN, queue.usual_training())

    def catch_up(self) -> None:
        """Finish what a crash left undone, unless another process's run is seeing to it."""
        from pipeline.runs.staleness import needs_publishing

        queue.reap()
        if not Run.objects.filter(status=Run.Status.RUNNING).exists() and needs_publishing(SiteSettings.load()):
            self.run(Run.Kind.PUBLISH)

    def switch_pictures(self, on: bool) -> None:
        """The download is seen here, with any fault. The worker looks at the pictures while the site is up."""
        self.run(Run.Kind.PICTURES, PicturesOptions(on=on, only_switch=True))
        if on:
            self.say("The pictures are looked at in the background. The admin's Runs page shows how far it is.")

    def announce(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        addresses.remember_address(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        lines = [f"ClassTag is at {addresses.link('/')} (Ctrl-C stops it)"]
        if path := first_admin_path():
            lines.append(f"Create the first admin with this one-time link: {addresses.link(path)}")
        print("\n".join(lines), flush=True)
