"""The `classtag` command."""

import os
import sys

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import data_folder

# Our own commands create the database on first use; these of Django's should too.
DJANGO_COMMANDS_ON_DATA = {"changepassword", "createsuperuser", "dumpdata", "runserver", "shell"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classtag_site.settings")
    if sys.argv[1:2] == ["demo"]:
        _keep_apart_from_the_real_library()

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        django.setup()
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"ClassTag cannot start with these settings: {error}")
    if sys.argv[1:] in ([], ["-h"], ["--help"], ["help"]):
        print(_overview())
    elif sys.argv[1:] in (["--version"], ["version"]):
        from importlib.metadata import version

        print(f"ClassTag {version('classtag')}")
    else:
        if sys.argv[1] in DJANGO_COMMANDS_ON_DATA:
            from pipeline.management.base import migrate

            try:
                migrate()
            except ClassTagError as error:
                sys.exit(str(error))
        execute_from_command_line(sys.argv)


def _keep_apart_from_the_real_library() -> None:
    os.environ["CLASSTAG_DATA"] = str(data_folder() / "demo")
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)


def _overview() -> str:
    """Our commands alone: Django's own list would bury them."""
    from django.core.management import get_commands, load_command_class

    ours = {
        name: app
        for name, app in sorted(get_commands().items())
        if app.startswith(("pipeline", "accounts", "classtag_site"))
    }
    lines = [f"  {name:<16}{load_command_class(app, name).help}" for name, app in ours.items()]
    return "\n".join(["usage: classtag COMMAND [options]", "", *lines, "", "`classtag COMMAND --help` tells more."])
