import signal
import sqlite3
from contextlib import closing, suppress

import pytest
from django.core.management import CommandError, call_command

from pipeline.library.serving import current
from tests.importers.making import jsonl, write
from tests.installation import Installation
from tests.services import wait_until


@pytest.mark.django_db
def test_it_reports_on_standard_error_and_the_photos_can_be_browsed(tmp_path, capsys):
    path = write(tmp_path / "p.jsonl", '{"id": 1, "tags": ["cat"]}\n{"id": 2}\n')
    call_command("import", path)
    said = capsys.readouterr()
    assert (said.out, f"Skipped {path}, line 2: " in said.err, "1 added, 1 skipped" in said.err) == ("", True, True)
    assert current().tree.catalogue(admin=False).select().count == 1


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["missing.jsonl", "nonsense.jsonl"])
def test_a_useless_source_fails_the_command_but_not_the_other_sources(tmp_path, name):
    write(tmp_path / "nonsense.jsonl", "nonsense")
    with pytest.raises(CommandError, match=name):
        call_command("import", tmp_path / name, jsonl(tmp_path / "p.jsonl", {"id": 1, "tags": []}))
    assert current().tree.catalogue(admin=False).select().count == 1


def test_a_killed_import_loses_and_doubles_nothing(tmp_path):
    site, total = Installation(tmp_path), 40_000
    path = jsonl(tmp_path / "p.jsonl", *({"id": number, "tags": [f"t{number % 7}"]} for number in range(total)))

    def stored():
        address = f"file:{site.data / 'classtag.sqlite3'}?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute("SELECT count(*) FROM pipeline_photo").fetchone()[0]

    with site.started("import", path) as process:
        wait_until(stored)
        process.signal(signal.SIGKILL)
    assert f"{stored():,} unchanged" in site.run("import", path).stderr
    assert stored() == total == sum(row["photos"] for row in site.export("tags"))


@pytest.mark.django_db
def test_an_empty_table_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"empty\.csv"):
        call_command("import", write(tmp_path / "empty.csv", ""))
