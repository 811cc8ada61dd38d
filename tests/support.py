"""Finding the real programs and sample data that some tests use."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def program(name, *folders):
    """The program's path. Without it the test skips, except in CI, which installs every one."""
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def sample(name):
    """Real data that the project does not distribute; the test skips without it."""
    path = Path(os.environ.get("CLASSTAG_SAMPLES", ROOT.parent / "shared" / "data")).resolve() / name
    if not path.exists():
        pytest.skip(f"the sample {name} is not at hand")
    return path


def shown_secret(response):
    """The token or link that a page shows once."""
    return next(str(message) for message in response.context["messages"] if message.extra_tags == "secret")


def share_session(client, tab, server):
    """Sign a browser tab in as the test client is."""
    cookies = [{"name": name, "value": cookie.value, "url": server.url} for name, cookie in client.cookies.items()]
    tab.context.add_cookies(cookies)
