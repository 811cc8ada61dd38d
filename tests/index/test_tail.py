"""A snapshot with a tail of random changes answers as one built from the changed photos does."""

import numpy as np
import pytest
from msgspec.structs import replace

from pipeline.core.categories import Facet
from pipeline.index import storage
from pipeline.index.attributes import Attribute
from pipeline.index.results import Order
from pipeline.index.tail import with_photos, without_photos
from pipeline.index.tree import Tree
from tests.index.indexing import filed, snapshot_of
from tests.index.naive import TAGS, TERMS, VALUES, random_filter, random_library, random_photo
from tests.index.test_against_reference import all_pages

NEW_TAGS = ["aardvark", "tam", "zebra"]


def arguments(photos, library):
    """`photos` has each photo, and the terms that it is placed under, by its key."""
    placements = {
        term: [row for row, (_, terms) in enumerate(photos.values()) if term in terms] for term in library.placements
    }
    return [photo for photo, _ in photos.values()], library.vocabulary, placements, list(photos)


def changed_photo(random, new_tags):
    photo = random_photo(random, 0.3)
    photo = replace(photo, tags=photo.tags + [tag for tag in new_tags if random.random() < 0.2])
    terms = {"geo:1", "geo:2", *(["sense:food:ta"] if "ta" in photo.tags else [])}
    return photo, {term for term in sorted(terms) if random.random() < 0.3}


def answers(tree, filters, keys):
    for catalogue in map(tree.catalogue, (False, True)):
        terms = [*TERMS, *(f"tag:{tag}" for tag in NEW_TAGS)]
        yield [(catalogue.size(term), catalogue.spellings(term)) for term in terms]
        yield sorted((entry.spelling, entry.photos, entry.concept.id) for entry in catalogue.tag_entries())
        yield [sorted((one.concept.id, sorted(one.tags)) for one in catalogue.filings(key)) for key in keys]
        for selection in map(catalogue.select, filters):
            yield selection.ids().tolist(), sorted(all_pages(selection, Order.RELEVANCE, 4))
            yield [all_pages(selection, order, 3) for order in (Order.NEWEST, Order.OLDEST)]
            yield [selection.branch(facet, limit=3, search=text) for facet in (*Facet, None) for text in ("", "ta")]
            yield [selection.branch(facet, term, limit=2) for facet in Facet for term in TERMS[: len(TAGS) : 3]]
            yield [selection.values(attribute, 2, text) for attribute in VALUES for text in ("", "r")]
            yield [selection.values(Attribute.FOLDER, parent=parent) for parent in ("", "2015", "2015/Rome")]
            yield selection.suggest("zebr"), selection.owner_count(), selection.timeline(30), selection.extent()
            yield [(cluster.area, cluster.count) for cluster in selection.clusters()]


@pytest.mark.parametrize("random", range(24), indirect=True)
def test_base_plus_tail_equals_a_rebuild(random, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "_ROOM", random.choice([0, 64, 1 << 20]))
    library = random_library(random)
    photos = {index + 1: (photo, library.terms_of(index)) for index, photo in enumerate(library.photos)}
    snapshot = snapshot_of(tmp_path / "base", *arguments(photos, library))
    first = tree = Tree(snapshot, library.rulings, library.approved_only)
    filters, keys = [[], *([random_filter(random)] for _ in range(3))], range(1, len(photos) + 8)
    before = list(answers(first, filters, keys))

    for step in range(4):
        for _ in range(random.randint(1, 3)):
            gone = random.sample(keys, random.choice([0, 1, 5]))
            changed = {
                key: changed_photo(random, NEW_TAGS[:step]) for key in random.sample(keys, random.choice([0, 1, 1, 7]))
            }
            photos = {key: photo for key, photo in photos.items() if key not in gone} | changed
            snapshot = with_photos(without_photos(snapshot, np.array(gone)), *filed(*arguments(changed, library)))
        tree = tree.following(snapshot)
        rebuilt = snapshot_of(tmp_path / str(step), *arguments(photos, library))
        expected = answers(Tree(rebuilt, library.rulings, library.approved_only), filters, keys)
        assert list(answers(tree, filters, keys)) == list(expected)

    # A request that began before the changes goes on reading what it had.
    assert list(answers(first, filters, keys)) == before
