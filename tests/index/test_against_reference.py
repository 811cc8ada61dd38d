"""Every count and list, against a naive reference, over random libraries, trees, rulings and filters."""

from collections import Counter

import pytest

from pipeline.core.categories import Facet
from pipeline.core.terms import tag_of
from pipeline.index.filters import Area, Lacking, Not, Under
from pipeline.index.results import Order
from pipeline.index.tree import Tree
from tests.index.indexing import snapshot_of
from tests.index.naive import LATS, LONS, TAGS, TERMS, VALUES, Reference, random_filter, random_library

SEEDS = range(60)


def tree_of(library, folder):
    snapshot = snapshot_of(folder, library.photos, library.vocabulary, library.placements)
    return Tree(snapshot, library.rulings, library.approved_only)


def all_pages(selection, order, size):
    pages = [selection.page(order, size=size)]
    while pages[-1].next:
        pages.append(selection.page(order, pages[-1].next, size))
    assert all(len(page.ids) == size for page in pages[:-1])
    return [key for page in pages for key in page.ids]


@pytest.mark.parametrize("random", SEEDS, indirect=True)
def test_every_count_is_exact(random, tmp_path):
    library = random_library(random)
    tree = tree_of(library, tmp_path / "index")
    for admin in (False, True):
        catalogue = tree.catalogue(admin)
        reference = Reference(library, catalogue, admin)
        for length in (0, 1, 1, 1, 2, 3):
            filters = [random_filter(random) for _ in range(length)]
            selection, expected = catalogue.select(filters), reference.select(filters)
            assert selection.count == len(expected), filters
            check_pages(selection, library, expected, random.randint(1, 9))
            check_branches(selection, reference, expected, random.choice([1, 2, 50]))
            check_values(selection, reference, expected)
            check_timeline_and_map(selection, reference, expected, random)


def check_pages(selection, library, expected, size):
    pages = {order: all_pages(selection, order, size) for order in Order}
    assert all(sorted(keys) == [index + 1 for index in expected] for keys in pages.values())
    newest, oldest, relevant = ([library.photos[key - 1] for key in pages[order]] for order in Order)
    assert newest == sorted(newest, key=lambda photo: photo.taken, reverse=True)
    assert oldest == sorted(oldest, key=lambda photo: photo.taken or "undated")
    assert relevant == sorted(relevant, key=lambda photo: not photo.url)


def check_branches(selection, reference, expected, limit):
    catalogue = reference.catalogue
    counts = {term: sum(reference.passes(index, Under(term)) for index in expected) for term in reference.below}
    for facet, parent in [(None, None), *((facet, term) for facet in Facet for term in (None, *reference.below))]:
        children = {node.id: counts[node.id] for node in catalogue.children(parent, facet) if counts[node.id]}
        top = selection.branch(facet, parent, limit=limit)
        assert [value.count for value in top.values] == sorted(children.values(), reverse=True)[:limit]
        assert all(value.count == children[value.concept.id] for value in top.values)
        assert top.more == (len(children) > limit)
    assert all(value.count == counts[value.concept.id] > 0 for value in selection.suggest("t"))


def check_values(selection, reference, expected):
    for attribute in VALUES:
        counts = Counter(value for index in expected for value in reference.values(index, attribute))
        ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        assert [(tally.name, tally.count) for tally in selection.values(attribute, 2).values] == ranked[:2]
    assert selection.owner_count() == len({reference.library.photos[index].owner for index in expected} - {""})


def check_timeline_and_map(selection, reference, expected, random):
    def passing(one):
        return [index + 1 for index in expected if reference.passes(index, one)]

    for bar in selection.timeline(random.choice([3, 30, 70])).bars:
        assert bar.count == len(passing(bar.dates)) == selection.count_of(bar.dates)
    view = Area(random.choice(LONS), random.choice(LATS[:3]), random.choice(LONS), random.choice(LATS[3:]))
    clusters = selection.clusters(view, random.choice([1, 4, 64]))
    clustered = [key for cluster in clusters for key in passing(cluster.area)]
    assert len(clustered) == len(set(clustered)) and set(clustered) >= set(passing(view))
    for cluster in clusters:
        assert cluster.count == len(passing(cluster.area)) == selection.count_of(cluster.area)
        assert cluster.photo in passing(cluster.area)
    placed = passing(Not(Lacking.PLACE))
    assert passing(selection.extent()) == placed if placed else selection.extent() is None


@pytest.mark.parametrize("random", SEEDS, indirect=True)
def test_the_trees_are_trees_and_lose_no_concept(random, tmp_path):
    library = random_library(random)
    tree = tree_of(library, tmp_path / "index")
    for catalogue in map(tree.catalogue, (False, True)):
        listed = {node.id: [] for node in catalogue.children(None, None)}
        for facet in Facet:
            waiting = [(node, []) for node in catalogue.children(None, facet)]
            for node, path in waiting:
                assert catalogue.path(node.id, facet) == path
                assert all(catalogue.size(above.id) >= catalogue.size(node.id) for above in path)
                listed.setdefault(node.id, []).append(facet)
                waiting += [(child, [*path, node]) for child in catalogue.children(node.id, facet)]
        offered = {node.id: sorted(node.facets) for node in catalogue.concepts() if node.offered}
        assert {term: sorted(facets) for term, facets in listed.items()} == offered
        terms = [term for node in catalogue.concepts() for term in catalogue.terms(node.id)]
        assert len(terms) == len(set(terms))
        assert all(
            catalogue.parent(edge.child.id, edge.facet) == edge.parent for edge in catalogue.relations() if edge.shown
        )


@pytest.mark.parametrize("random", SEEDS, indirect=True)
def test_private_photos_change_nothing_that_a_visitor_sees(random, tmp_path):
    library = random_library(random)
    public = [index for index, photo in enumerate(library.photos) if not photo.private]
    placements = {
        term: [public.index(index) for index in listed if index in public]
        for term, listed in library.placements.items()
    }
    photos, ids = [library.photos[index] for index in public], [index + 1 for index in public]
    snapshot = snapshot_of(tmp_path / "public", photos, library.vocabulary, placements, ids)
    trees = tree_of(library, tmp_path / "all"), Tree(snapshot, library.rulings, library.approved_only)
    filters = [[], *([random_filter(random)] for _ in range(4))]
    with_private, without = (list(everything_seen(tree.catalogue(False), filters)) for tree in trees)
    assert with_private == without
    secret = {tag for photo in library.photos for tag in photo.tags} - {tag for photo in photos for tag in photo.tags}
    nodes = list(trees[0].catalogue(False).concepts())
    assert not secret & {*(node.label.lower() for node in nodes), *(tag_of(node.id) for node in nodes)}


def everything_seen(catalogue, filters):
    yield [
        *catalogue.concepts(),
        *catalogue.tag_entries(),
        *catalogue.links(),
        *catalogue.relations(),
        catalogue.sizes(TERMS).tolist(),
    ]
    for term in TERMS:
        yield catalogue.concept(term), catalogue.spellings(term), catalogue.branch_terms(term).to_pylist()
    yield [catalogue.lookup(tag) for tag in TAGS]
    yield [(catalogue.filings(key), catalogue.similar(key)) for key in range(1, 9)]
    for selection in map(catalogue.select, filters):
        yield [selection.branch(facet, limit=3, search=text) for facet in (*Facet, None) for text in ("", "t")]
        yield [selection.page(order, size=5) for order in Order], [selection.covers(term) for term in TERMS[:5]]
        yield selection.suggest("t"), [selection.values(one, 3, text) for one in VALUES for text in ("", "b")]
        yield selection.timeline(), selection.clusters(), selection.extent()
