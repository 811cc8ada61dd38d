"""The product's settings, pointed at a scratch folder so that tests never touch a real library."""

import atexit
import os
import shutil
import tempfile

os.environ["CLASSTAG_DATA"] = tempfile.mkdtemp(prefix="classtag-tests-")
atexit.register(shutil.rmtree, os.environ["CLASSTAG_DATA"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(name, None)
# Playwright keeps an event loop running in the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from classtag_site.settings import *  # noqa: E402, F403
from classtag_site.settings import DATA, DATABASES  # noqa: E402

# A file, as in production: threads then have a connection each.
DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
