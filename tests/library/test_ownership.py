import pytest

from tests.importers.making import jsonl
from tests.installation import Installation


@pytest.mark.parametrize("noted", [True, False], ids=["today", "0.1.0"])
def test_a_command_without_the_sites_database_is_refused_and_deletes_nothing(tmp_path, postgres_url, noted):
    site, forgetful = Installation(tmp_path, DATABASE_URL=postgres_url), Installation(tmp_path)
    path = jsonl(tmp_path / "p.jsonl", {"id": 1, "tags": ["cat"]})
    site.run("import", path)
    snapshots = list((site.data / "snapshots").iterdir())
    if not noted:
        (site.data / "database.json").unlink()
    refused = forgetful.run("import", path, check=False)
    assert (refused.returncode, "Set DATABASE_URL" in refused.stderr) == (1, True)
    assert list((site.data / "snapshots").iterdir()) == snapshots
    assert len(site.export("photos")) == 1


def test_a_backup_moves_a_folder_to_another_database(tmp_path, postgres_url):
    before, after = Installation(tmp_path), Installation(tmp_path, DATABASE_URL=postgres_url)
    before.run("import", jsonl(tmp_path / "p.jsonl", {"id": 1, "tags": ["cat"]}))
    before.run("backup", "library.zip")
    assert "classtag backup" in after.run("export", "photos", check=False).stderr
    after.run("restore", "library.zip")
    assert len(after.export("photos")) == 1
    assert "is in PostgreSQL" in before.run("restore", "library.zip", check=False).stderr
