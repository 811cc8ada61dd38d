"""Figures of a trained library's finished trees. Needs Django: see `ScratchLibrary.call`."""

from collections import Counter
from pathlib import Path

from pipeline.core.categories import Category, Facet
from pipeline.evaluation.scores import share
from pipeline.index.catalogue import Catalogue
from pipeline.library.serving import current
from pipeline.ontology.headings import headings, is_catch_all
from training.sources import label_rows


def shelves() -> str:
    """Tags that are noise, or listed under More tags, stand in neither."""
    catalogue, uses, total = _catalogue(), Counter[bool](), 0
    catch_alls = {path.seeds[0].term for path in headings().paths if is_catch_all(path)}
    for entry in catalogue.tag_entries():
        total += entry.photos
        if entry.concept.offered and entry.concept.facets:
            paths = (catalogue.path(entry.concept.id, facet) for facet in entry.concept.facets)
            uses[all(any(node.id in catch_alls for node in path) for path in paths)] += entry.photos
    return f"of tag uses, {uses[False] / total:.1%} in a real branch and {uses[True] / total:.1%} only on a shelf"


def other_places() -> str:
    catalogue, shelf = _catalogue(), headings().shelves[Category.LOCATION].seeds[0]
    return f"{catalogue.size(shelf.term) / catalogue.select().count:.1%} of photos under {shelf.label}"


def random_relations(labels: str) -> str:
    """`labels` judge relations that were drawn at random. Those that no longer show are left out."""
    catalogue = _catalogue()
    induced = {
        (edge.parent.id, edge.child.id, edge.facet)
        for edge in catalogue.relations()
        if edge.shown and edge.source == "induced"
    }
    rows, shown, mangled = label_rows(Path(labels)), [], []
    for row in rows:
        parent, child = catalogue.concept(row["parent"]), catalogue.concept(row["child"])
        if parent and child and (parent.id, child.id, row["facet"]) in induced:
            shown.append((row["facet"] == Facet.WHERE, row["verdict"] == "correct"))
        if child and child.label == row["label"]:
            mangled.append(row["mangled"] == "yes")
    return (
        f"{len(induced):,} induced relations, and {len(shown)} of the {len(rows)} drawn still show; "
        f"correct {_of([right for _, right in shown])}, "
        f"in What and When {_of([right for where, right in shown if not where])}, "
        f"in Where {_of([right for where, right in shown if where])}; mangled labels {_of(mangled)}"
    )


def _of(answers: list[bool]) -> str:
    return f"{share(sum(answers), len(answers)):.1%} of {len(answers)}"


def _catalogue() -> Catalogue:
    return current().tree.catalogue(admin=False)
