import re

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
COMMANDS = {
    name: app for name, app in get_commands().items() if app.startswith(("pipeline", "accounts", "classtag_site"))
}


def options_of(command):
    return set(re.findall(r"(?<![\w-])--[a-z][\w-]+", command.create_parser("classtag", "").format_usage()))


def test_every_environment_variable_is_listed():
    sources = [
        path
        for name in ("classtag_site", "pipeline", "accounts", "browse", "moderation", "administration")
        for path in (ROOT / name).rglob("*.py")
    ]
    read = {name for path in sources for name in re.findall(r'"(CLASSTAG_[A-Z_]+|[A-Z]+_URL)"', path.read_text())}
    assert read == set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs" / "settings.md").read_text(), re.MULTILINE))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    assert f"`classtag {name}" in (ROOT / "docs" / "settings.md").read_text()
    own = options_of(load_command_class(COMMANDS[name], name)) - options_of(BaseCommand())
    assert {option for option in own if not re.search(rf"{option}(?![\w-])", MANUAL)} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.+)", linked.read_text(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
