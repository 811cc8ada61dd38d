"""For benchmarks that call the product's own functions, and change the library as they go."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django


@contextmanager
def django_on_copy(data: Path) -> Iterator[None]:
    """Sets Django up on a copy of this data folder, which must be on SQLite. Import its apps inside the block."""
    with TemporaryDirectory() as copy:
        shutil.copytree(data, copy, dirs_exist_ok=True)
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CLASSTAG_DATA=copy, DJANGO_SETTINGS_MODULE="classtag_site.settings")
        django.setup()
        yield
