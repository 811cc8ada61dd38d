"""Compiles ClassTag and the modules that it imports, and no others: all of its dependencies would take 200 MB.

`./run` calls it after installing. Where Python may not write bytecode, each command would otherwise start seconds late.
"""

import ast
import os
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.apps import apps

_ROOT = Path(__file__).parent.parent


def import_everything() -> None:
    django.setup()
    for app in apps.get_app_configs():
        if Path(app.path).parent == _ROOT:
            for source in Path(app.path).rglob("*.py"):
                for module in _modules(source):
                    with suppress(ImportError):  # it may be only for type checkers, or for another system
                        import_module(module)


def _modules(source: Path) -> Iterator[str]:
    """Its own, and those that it imports, even if only inside a function."""
    yield ".".join(source.relative_to(_ROOT).with_suffix("").parts).removesuffix(".__init__")
    for node in ast.walk(ast.parse(source.read_bytes())):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module)):
                yield module


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="classtag_site.settings", CLASSTAG_DATA=scratch)
        import_everything()
