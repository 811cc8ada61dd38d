"""What went wrong is stored once, and each reader sees it in their own language."""

import pytest

from pipeline.core.errors import ClassTagError
from pipeline.importers.options import ImportOptions
from pipeline.languages.seed_labels import seed_label
from pipeline.models import Run
from pipeline.runs.execute import run_now


def page(client, path, language):
    return client.get(path, headers={"Accept-Language": language}).text


def test_an_imports_problems_are_worded_for_the_reader(library, client, admin, tmp_path):
    photos = tmp_path / "photos.jsonl"
    photos.write_text('{"id": "1", "tags": ["a"], "taken": "x"}\n{"id": "", "tags": []}\n')
    run = run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(photos), str(tmp_path / "gone.csv")]))
    client.force_login(admin)
    german, english = (page(client, f"/admin/runs/{run.pk}/", language) for language in ("de", "en"))
    assert "photos.jsonl, Zeile 2: die ID ist leer" in german and "Ist das Laufwerk eingebunden?" in german
    assert "photos.jsonl, line 2: the id is empty" in english and "Is its disk mounted?" in english


def test_a_failed_run_says_why_in_the_readers_language(library, client, admin, tmp_path):
    with pytest.raises(ClassTagError, match="There is no file or folder"):
        run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(tmp_path / "gone.csv")]))
    client.force_login(admin)
    assert "No existe el archivo" in page(client, "/admin/", "es")


def test_the_api_refuses_in_the_readers_language(library, client):
    reply = client.get("/api/browse/", headers={"Accept-Language": "fr", "Authorization": "Bearer none"})
    assert reply.json() == {"detail": "Ce jeton est inconnu ou a été révoqué."}


def test_things_that_are_seen_have_labels_in_the_sites_languages():
    assert [seed_label("seen:stork", "Stork", code) for code in ("de", "fr", "it")] == ["Storch", "Cigogne", ""]


def test_a_bad_choice_is_worded_for_each_visitor_in_turn(library, client):
    def refusal(language):
        return client.get("/api/browse/?sort=x", headers={"Accept-Language": language}).json()["sort"][0]

    german, english = refusal("de"), refusal("en")
    assert english == "Choose one of newest, oldest, relevance."
    assert german != english
