import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rdflib import SKOS, Graph

from pipeline.core.categories import Category
from pipeline.core.vocabulary import Concept, Vocabulary
from pipeline.exporters.run import export
from pipeline.models import Decision, Photo, SiteSettings, Source
from tests.importers.making import jsonl, picture, remove_photo, run, write, xmp
from tests.importers.test_jsonlines import FULL
from tests.libraries import vocabulary_of

pytestmark = pytest.mark.django_db
TREES = {Category.ANIMAL: ["bird > heron", "bird > owl"], Category.LOCATION: ["france > paris"]}
PHOTOGRAPHERS = {"time_zone": "+09:00", "albums": ["Sylt; 2019"], "folders": ["2019/Sylt"], "file_name": "a.jpg"}
PHOTOGRAPHERS |= {"people": ["Curie, Marie", "Ada"], "rating": 4, "favourite": True, "camera": "M6", "lens": "35 mm"}
PHOTOS = [
    ["Heron", "paris"],
    ["Heron", "herons", "france"],
    ["heron", "bird", "owl"],
    {"tags": ["secret"], "private": True},
]


def exported(what, format="jsonl", tags=(), admin=True):
    return b"".join(export(what, format, tags, admin=admin))


def rows(what, **options):
    return [json.loads(line) for line in exported(what, **options).decode().splitlines()]


def shown():
    return {(row["facet"], row["parent_label"], row["child_label"]) for row in rows("relations") if row["shown"]}


def decide(by, **ruling):
    with SiteSettings.changing_rulings():
        Decision.objects.create(by=by, verdict="noise", rulings=[ruling])


@pytest.fixture
def trees():
    return vocabulary_of(TREES, waiting=[("owl", "heron", 0.4)], synonyms={"heron": ["herons"]})


@pytest.fixture
def served(library, trees):
    return library(PHOTOS, trees)


class TestPhotos:
    @pytest.mark.parametrize("format", ["jsonl", "csv"])
    def test_they_come_back_the_same_even_with_equal_ids(self, tmp_path, format):
        picture(tmp_path / "a.jpg")
        run(jsonl(tmp_path / "a.jsonl", FULL | {"path": "a.jpg"}))
        run(jsonl(tmp_path / "b.jsonl", {"id": "1", "tags": ["New York"]}, {"id": "2", "tags": []}))
        before, path = rows("photos"), write(tmp_path / f"export.{format}", exported("photos", format))
        assert before[0] == FULL | {"path": str(tmp_path / "a.jpg"), "classtag_source": 1}
        assert not run(path).changed
        Source.objects.all().delete()
        assert run(path).summary == "3 added"
        assert rows("photos") == before

    @settings(max_examples=30, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.text("a=+-@'\";,|[]# é🐕", min_size=1, max_size=5), max_size=3))
    def test_any_text_survives_csv_and_is_never_a_formula(self, tmp_path, texts):
        Source.objects.all().delete()
        run(
            jsonl(
                tmp_path / "a.jsonl", {"id": "=1", "tags": texts, "title": "".join(texts).strip(), "lat": -1, "lon": 1}
            )
        )
        before, data = rows("photos"), exported("photos", "csv")
        (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
        assert [name for name, cell in row.items() if cell.lstrip().startswith(tuple("=+-@"))] == ["lat"]
        Source.objects.all().delete()
        run(write(tmp_path / "export.csv", data))
        assert rows("photos") == before

    @pytest.mark.parametrize("format", ["jsonl", "csv"])
    def test_a_photographers_fields_come_back_too(self, tmp_path, format):
        record = {"id": "1", "tags": ["a", "b"], "taken": "2015-07-04 10:11:12", "classtag_source": 1, **PHOTOGRAPHERS}
        run(jsonl(tmp_path / "a.jsonl", record))
        path = write(tmp_path / f"export.{format}", exported("photos", format))
        Source.objects.all().delete()
        run(path)
        assert rows("photos") == [record]

    def test_visitors_get_no_names_of_files_folders_or_people_until_they_are_shown(self, tmp_path):
        run(picture(tmp_path / "Secret" / "secret.jpg", xmp=xmp(Iptc4xmpExt_PersonInImage=["Ada"])).parent.parent)
        assert b"ecret" not in exported("photos", admin=False) and "people" not in rows("photos", admin=False)[0]
        SiteSettings.objects.update(show_people=True)
        assert rows("photos", admin=False)[0]["people"] == ["Ada"]

    def test_a_selection_follows_the_trees(self, served):
        assert [row["id"] for row in rows("photos", tags=["bird", "France"])] == ["1", "2"]

    def test_removed_photos_are_left_out(self, served):
        remove_photo(Photo.objects.get(key="1"))
        assert [row["id"] for row in rows("photos")] == ["2", "3", "4"]


@pytest.mark.parametrize(("what", "format"), [("photos", "csv"), ("tags", "jsonl"), ("vocabulary", "skos")])
def test_a_public_export_has_nothing_private(served, what, format):
    assert b"secret" in exported(what, format)
    assert b"secret" not in exported(what, format, admin=False)


def test_a_row_for_each_tag_with_the_decisions_applied(served, moderator):
    decide(moderator, action="categorise", term="tag:secret", category="act")
    tags = {row.pop("tag"): row for row in rows("tags")}
    assert set(tags) == {"Heron", "herons", "bird", "owl", "france", "paris", "secret"}
    expected = {"concept": "tag:heron", "label": "Heron", "category": "animal", "facet": "what", "source": "wordnet"}
    assert (expected | {"photos": 3, "confidence": 0.9}).items() <= tags["Heron"].items()
    assert (tags["herons"]["concept"], tags["herons"]["photos"]) == ("tag:heron", 1)
    assert (tags["secret"]["facet"], tags["secret"]["source"]) == ("when", "decision")


def test_relations_include_shelves_and_those_not_shown(library, trees, moderator):
    shelf = Concept("shelf:animals", "Animals", ("shelf:animals",), Category.ANIMAL, seeded=True)
    trees.concepts.append(shelf)
    trees.shelves[Category.ANIMAL] = shelf.id
    library(PHOTOS, trees)
    decide(moderator, action="reject", term="tag:paris", other="tag:france", facet="where")
    found = {(row["parent_label"], row["child_label"]): (row["status"], row["shown"]) for row in rows("relations")}
    assert found["Bird", "Heron"] == ("proposed", True)
    assert found["Owl", "Heron"] == ("proposed", False)
    assert found["France", "Paris"] == ("rejected", False)
    assert found["Animals", "Bird"] == ("seeded", True)


@pytest.mark.parametrize(("format", "name"), [("skos", "out.ttl"), ("lightroom", "out.txt")])
def test_the_vocabulary_comes_back_as_the_same_trees(served, library, tmp_path, format, name):
    before, path = shown(), write(tmp_path / name, exported("vocabulary", format))
    Source.objects.all().delete()
    library(vocabulary=Vocabulary())
    assert shown() == set()
    run(path)
    assert shown() == before >= {("what", "Bird", "Heron"), ("where", "France", "Paris")}
    assert exported("vocabulary", format).count(b"herons") == 1


def test_empty_shelves_are_not_keywords(library):
    shelf = Concept("shelf:animals", "Animals", ("shelf:animals",), Category.ANIMAL, seeded=True)
    library([["xqzv"]], Vocabulary(concepts=[shelf], shelves={Category.ANIMAL: shelf.id}))
    assert exported("vocabulary", "lightroom").lower() == b"xqzv\n"


def test_skos_keeps_odd_labels_as_text(library):
    labels = ['a "b" \\ <c> .', "🐕"]
    library([labels])
    graph = Graph().parse(data=exported("vocabulary", "skos"), format="ttl")
    assert set(labels) <= set(map(str, graph.objects(None, SKOS.prefLabel)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tags", "--format", "skos"], "jsonl or csv"),
        (["sidecars"], "--output"),
        (["articles"], "train --wikipedia"),
    ],
)
def test_the_command_says_what_it_needs(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("export", *arguments)
