"""A snapshot on disk: whole, or known to be damaged."""

import gc
import json
import weakref

import pytest

from pipeline.core.categories import Facet
from pipeline.core.corpus import Corpus
from pipeline.core.errors import Cancelled, CorruptSnapshot
from pipeline.core.filings import Filings
from pipeline.core.vocabulary import Vocabulary
from pipeline.index import storage
from pipeline.index.attributes import Attribute
from pipeline.index.build import build_snapshot
from pipeline.index.filters import Tagged, Words
from pipeline.index.results import Order
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree
from tests.index.indexing import photo, snapshot_of


@pytest.fixture
def folder(tmp_path):
    snapshot_of(tmp_path / "index", [photo("owl fox", title="Dusk")], Vocabulary())
    return tmp_path / "index"


@pytest.mark.parametrize("name", [storage.ARRAYS, storage.MANIFEST])
@pytest.mark.parametrize("damage", [None, lambda _: b"", lambda data: data[:-9], lambda data: bytes(len(data))])
def test_a_missing_or_damaged_file_is_noticed_on_opening(folder, name, damage):
    data = (folder / name).read_bytes()
    (folder / name).unlink()
    if damage:
        (folder / name).write_bytes(damage(data))
    with pytest.raises(CorruptSnapshot):
        Snapshot(folder)


def test_another_format_is_refused(folder, monkeypatch):
    monkeypatch.setattr(storage, "FORMAT", storage.FORMAT + 1)
    with pytest.raises(CorruptSnapshot, match="format"):
        Snapshot(folder)


def test_verifying_finds_damage_deep_in_an_array(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "_HEAD", 8)
    snapshot_of(tmp_path / "index", [photo(), photo()], Vocabulary()).verify()
    with (tmp_path / "index" / storage.ARRAYS).open("r+b") as file:
        file.seek(json.loads((tmp_path / "index" / storage.MANIFEST).read_text())["entries"]["ids"]["stop"] - 1)
        file.write(b"\x7f")
    opened = Snapshot(tmp_path / "index")
    with pytest.raises(CorruptSnapshot, match="ids"):
        opened.verify()


def test_a_cancelled_build_leaves_nothing(tmp_path):
    def cancel(share):
        raise Cancelled("Stopped.")

    with pytest.raises(Cancelled):
        build_snapshot(tmp_path / "index", Corpus.from_records([]), Vocabulary(), Filings.join([]), progress=cancel)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("photos", [[], [photo()], [photo("secret", private=True)]])
def test_a_library_with_nothing_to_list_answers_everything(tmp_path, photos):
    catalogue = Tree(snapshot_of(tmp_path / "index", photos, Vocabulary())).catalogue(admin=False)
    selection = catalogue.select()
    assert all(len(selection.page(order).ids) == selection.count for order in Order)
    assert not any(selection.branch(facet, search=text).values for facet in (*Facet, None) for text in ("", "sec"))
    assert selection.suggest("secretly") == selection.clusters() == selection.timeline().bars == []
    assert selection.values(Attribute.OWNER).values == catalogue.similar(1) == list(catalogue.relations()) == []
    assert selection.count_of(Tagged("secret")) == selection.count_of(Words("secret")) == selection.owner_count() == 0


def test_a_replaced_tree_is_freed_without_waiting_for_the_collector(folder):
    catalogue = Tree(Snapshot(folder)).catalogue(admin=False)
    assert catalogue.select([Tagged("owl")]).branch(None).values
    held = [weakref.ref(one) for one in (catalogue.outline, catalogue.outline.sets, catalogue.outline.snapshot)]
    gc.disable()
    try:
        del catalogue
        assert [reference() for reference in held] == [None] * 3
    finally:
        gc.enable()


def test_a_photo_may_have_thousands_of_tags(tmp_path):
    tags = " ".join(f"tag{number}" for number in range(5000))
    catalogue = Tree(snapshot_of(tmp_path / "index", [photo(tags)] * 2, Vocabulary())).catalogue(admin=False)
    assert (len(catalogue.filings(1)), catalogue.similar(1)) == (5000, [2])
    assert catalogue.select().branch(None).more
