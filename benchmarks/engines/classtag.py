"""Our index, through the same calls as a page."""

from benchmarks.engines.common import Documents, EngineResult
from benchmarks.walks import PAGE, VALUES, WalkStep
from pipeline.core.categories import Facet
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree


class ClassTag:
    def __init__(self, documents: Documents) -> None:
        # Opened afresh, so that nothing is loaded from making the walks.
        self._catalogue = Tree(Snapshot(documents.snapshot.folder)).catalogue(admin=False)
        self._number = documents.number

    def answer(self, step: WalkStep) -> EngineResult:
        selection = self._catalogue.select(step.filters())
        tops = [selection.branch(facet, parent, limit=VALUES) for facet, parent in zip(Facet, step.opened, strict=True)]
        facets = [[(self._number(value.concept.id), value.count) for value in top.values] for top in tops]
        return EngineResult(selection.count, selection.page(size=PAGE).ids, facets)
