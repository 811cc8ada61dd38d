"""Exports and backups from the admin's page, and the preview of a table's columns."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from administration.forms.columns import TITLES
from administration.forms.exports import DownloadForm
from pipeline.importers.tables.names import TABLE_FIELDS
from tests.importers.making import only_photo, picture, run, write, xmp
from tests.support import share_session

PAGE = "/admin/export/"


@pytest.mark.parametrize("name", [name for name, _ in DownloadForm.base_fields["download"].choices])
def test_each_download_and_its_public_form(signed_in, birds, name):
    def content(**more):
        data = signed_in.post(PAGE, {"download": name, **more}).getvalue()
        return b"".join(map((zipped := ZipFile(BytesIO(data))).read, zipped.namelist())) if "zip" in name else data

    assert b"heron" in content(public="on").lower() and b"hideaway" not in content(public="on").lower()
    assert b"hideaway" in content().lower() or name == "relations.csv"


@pytest.mark.django_db(transaction=True)
def test_a_backup_leaves_no_file_behind(signed_in, birds, data):
    assert "manifest.json" in ZipFile(BytesIO(signed_in.post(PAGE, {"backup": ""}).getvalue())).namelist()
    assert not list(data.glob(".partial-*"))


def test_sidecars_are_written_only_in_an_imported_folder_and_spare_others_files(signed_in, library, tmp_path):
    folder = picture(tmp_path / "in" / "a.jpg", "heron").parent
    picture(folder / "b.jpg")
    write(folder / "b.xmp", xmp("owl"))
    run(folder)
    library()
    signed_in.post(PAGE, {"folder": tmp_path})
    assert not (folder / "a.jpg.xmp").exists()
    assert b"such as b.xmp" in signed_in.post(PAGE, {"folder": folder}, follow=True).content
    assert (b"heron" in (folder / "a.jpg.xmp").read_bytes(), (folder / "b.xmp").read_bytes()) == (True, xmp("owl"))


def test_every_field_of_a_table_can_be_chosen():
    assert set(TITLES) == {"", *TABLE_FIELDS}


def test_a_tables_columns_are_previewed_changed_and_reported(page, live_server, signed_in, work, tmp_path):
    share_session(signed_in, page, live_server)
    page.goto(f"{live_server.url}/admin/import/")
    page.get_by_label("Upload files").set_input_files(
        write(tmp_path / "a.csv", "id,Motiv,date,Wann\n1,cat,2013,1905\n")
    )
    expect(page.get_by_label("date", exact=True).locator("option:checked")).to_have_text("Date taken")
    page.get_by_label("Motiv").select_option(label="Tags")
    page.get_by_label("Wann").select_option(label="Date taken")
    page.get_by_role("button", name="Import", exact=True).click()
    page.wait_for_url("**/runs/*/")
    work()
    assert (only_photo().tags, only_photo().taken) == ("cat", "1905")
    page.reload()
    expect(page.locator(".columns dl > div", has_text="Motiv")).to_contain_text("Tags")
