import pytest

from pipeline.core.errors import ClassTagError
from pipeline.index.filters import Tagged
from pipeline.library import serving
from pipeline.models import Photo, Run
from pipeline.ontology.further_tags import with_further_tags
from pipeline.runs.execute import run_now
from pipeline.runs.options import RestoreOptions, TrainOptions
from pipeline.simulation.community import Community
from tests.libraries import add_photos, vocabulary_of


def test_private_tags_hang_below_public_ones_and_never_above():
    public = vocabulary_of({"animal": ["bird > heron"]})
    whole = vocabulary_of({"animal": ["bird > wader > heron > egret"]}, synonyms={"bird": ["birdie"]})
    added = with_further_tags(public, whole)
    assert {(relation.parent, relation.child) for relation in added.relations} == {
        ("tag:bird", "tag:heron"),
        ("tag:bird", "tag:wader"),
        ("tag:heron", "tag:egret"),
    }
    assert added.concepts[0].terms == ("tag:bird", "tag:birdie")
    assert len(added.readings) == 5


def train_and_look():
    run_now(Run.Kind.TRAIN, TrainOptions())
    seen = serving.current().tree.catalogue(admin=False)
    readings = {tag.spelling: (tag.photos, tag.concept.label, tag.reading) for tag in seen.tag_entries()}
    relations = {(e.parent.label, e.child.label, e.shown, e.confidence, e.reasons) for e in seen.relations()}
    return readings, relations, sorted(node.label for node in seen.concepts())


@pytest.mark.django_db
def test_private_photos_change_nothing_that_visitors_see():
    fields = ["tags", "owner", "taken", "lat", "lon"]
    rows = next(Community(600).batches()).select(fields).to_pylist()
    photos = [row | {"tags": row["tags"].splitlines()} for row in rows]
    add_photos(photos[:300])
    before = train_and_look()
    secret = {"private": True, "lat": 64.14, "lon": -21.9, "taken": "1987-03-04"}
    add_photos([photo | secret | {"tags": [*photo["tags"], "Reykjavik", "herons"]} for photo in photos[300:]])
    assert train_and_look() == before
    tree = serving.current().tree
    assert tree.catalogue(admin=True).select([Tagged("reykjavik")]).count == Photo.objects.filter(private=True).count()
    assert tree.catalogue(admin=False).select([Tagged("reykjavik")]).count == 0


@pytest.mark.django_db
def test_a_tag_that_turns_private_is_unlearned_before_it_is_served_again():
    add_photos([["zumwalt meadow"], ["tuolumne meadow", "secret meadow"], ["tuolumne meadow"]])
    training = run_now(Run.Kind.TRAIN, TrainOptions())
    assert "learned again" not in run_now(Run.Kind.PUBLISH).log
    Photo.objects.filter(tags__contains="secret").update(private=True)
    assert "learned again" in run_now(Run.Kind.PUBLISH).log
    assert "secret" not in repr(list(serving.current().tree.catalogue(admin=False).tag_entries())).lower()
    with pytest.raises(ClassTagError, match="turned private"):
        run_now(Run.Kind.RESTORE, RestoreOptions(run=training.pk))
