"""Categories and templates as features (sections 4.2 to 4.4)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

from pipeline.wikipedia.svm import unit_rows
from pipeline.wikipedia.tables import Article, Tables
from pipeline.wikipedia.wikitext import ARTICLE, CATEGORY, TEMPLATE, Site

# The paper's cut-offs, as shares of its 1.5 million articles, and the least that they shrink to in a small dump.
_RARE_SHARE, _RARE_FLOOR = 50 / 1_500_000, 2
_COMMON_SHARE, _COMMON_FLOOR = 30_000 / 1_500_000, 50
_MOST_COMMON = 11  # as many as the paper lost; in a sample of long articles, infoboxes pass its cut-off too
_MOST_FEATURES = 25_000
_ROWS_AT_ONCE = 5_000
_PROJECT_NAMESPACE = 4


class Weighting(StrEnum):
    TF = "tf"
    TF_IDF = "tf-idf"
    TF_IL = "tf-il"


@dataclass(frozen=True)
class Variables:
    """The defaults are the paper's optimum."""

    category_arcs: int = 3
    template_arcs: int = 3
    weighting: Weighting = Weighting.TF_IL


@dataclass(frozen=True)
class Network:
    """Categories lead to their parents, and templates to those that they transclude or redirect to."""

    names: pa.Array  # `c:Skyscrapers` or `t:Infobox building`
    arcs: csr_array
    is_category: NDArray[np.bool_]
    is_administrative: NDArray[np.bool_]

    @classmethod
    def read(cls, tables: Tables, site: Site) -> Self:
        tables.database.execute(f"""
            CREATE OR REPLACE TABLE arcs AS
                SELECT 'c:' || title AS tail, 'c:' || unnest(categories) AS head FROM pages WHERE namespace = {CATEGORY}
                UNION SELECT 't:' || title, 't:' || unnest(coalesce(templates, [redirect])) FROM pages
                    WHERE namespace = {TEMPLATE};
            CREATE OR REPLACE TABLE nodes AS SELECT name, (row_number() OVER (ORDER BY name) - 1)::INT AS node FROM (
                SELECT tail AS name FROM arcs UNION SELECT head FROM arcs
                UNION SELECT 'c:' || unnest(categories) FROM pages WHERE namespace = {ARTICLE}
                UNION SELECT 't:' || unnest(templates) FROM pages WHERE namespace = {ARTICLE}
            )
        """)
        names = pa.table(tables.database.sql("SELECT name FROM nodes ORDER BY node"))["name"].combine_chunks()
        ends = tables.database.sql("""
            SELECT t.node AS tail, h.node AS head FROM arcs JOIN nodes t ON t.name = tail JOIN nodes h ON h.name = head
            WHERE t.node <> h.node
        """).fetchnumpy()
        ones = np.ones(len(ends["tail"]), np.float32)
        arcs = csr_array((ones, (ends["tail"], ends["head"])), shape=(len(names), len(names)))
        is_category = pc.starts_with(names, "c:").to_numpy(zero_copy_only=False)
        return cls(names, arcs, is_category, _administrative(names, arcs, site))

    def layers(self, articles: Sequence[Article], variables: Variables) -> Iterator[csr_array]:
        """For one arc, two arcs and so on: by how many paths each article reaches each node."""
        own = [[f"c:{name}" for name in a.categories] + [f"t:{name}" for name in a.templates] for a in articles]
        lists = pa.array(own, pa.list_(pa.string()))
        nodes = pc.index_in(lists.flatten(), self.names).to_numpy()
        layer = csr_array((np.ones(len(nodes), np.float32), nodes, lists.offsets), (len(own), len(self.names)))
        reach = np.where(self.is_category, variables.category_arcs, variables.template_arcs) * ~self.is_administrative
        for arc in range(1, max(variables.category_arcs, variables.template_arcs, 1) + 1):
            layer = layer @ self.arcs if arc > 1 else layer.copy()
            layer.data *= reach[layer.indices] >= arc
            layer.eliminate_zeros()
            yield layer


def _administrative(names: pa.Array, arcs: csr_array, site: Site) -> NDArray[np.bool_]:
    """Section 4.3: the categories whose every path to a root passes through the wiki's administration."""
    projects = {"wikipedia", *(name for name, number in site.namespaces.items() if number == _PROJECT_NAMESPACE)}
    lowered = pc.utf8_lower(names)
    tops = pa.array([f"c:{name}" for name in (*projects, "hidden categories")])
    is_top = pc.or_(pc.is_in(lowered, tops), pc.starts_with(lowered, "c:wikipedia ")).to_numpy(zero_copy_only=False)

    def below(found: NDArray[np.bool_], passable: NDArray[np.bool_]) -> NDArray[np.bool_]:
        while (new := (arcs @ found > 0) & passable & ~found).any():
            found = found | new
        return found

    is_root = np.diff(arcs.indptr) == 0
    return below(is_top, np.ones_like(is_top)) & ~below(is_root & ~is_top, ~is_top)


class StructureFeatures:
    """Chooses its columns by how often they occur in an even sample of the articles."""

    def __init__(self, network: Network, sample: Sequence[Article], variables: Variables) -> None:
        self.network, self._variables = network, variables
        occurrences = np.zeros(len(network.names), np.int64)
        for articles in _slices(sample):
            first, *further = network.layers(articles, variables)
            occurrences += np.bincount(sum(further, first).indices, minlength=len(occurrences))
        of_templates = occurrences * ~network.is_category
        commonest = np.argsort(-of_templates, kind="stable")[:_MOST_COMMON]
        occurrences[commonest[of_templates[commonest] > max(_COMMON_SHARE * len(sample), _COMMON_FLOOR)]] = 0
        usable = np.flatnonzero(occurrences > max(_RARE_SHARE * len(sample), _RARE_FLOOR))
        self.columns = usable[np.argsort(-occurrences[usable], kind="stable")[:_MOST_FEATURES]]
        self._occurrences = occurrences[self.columns]

    def matrix(self, articles: Sequence[Article]) -> csr_array:
        return unit_rows(vstack([self.weights(part) for part in _slices(articles)], format="csr"))

    def weights(self, articles: Sequence[Article]) -> csr_array:
        """The values of the paper's Table 1."""
        weighting = self._variables.weighting
        total = csr_array((len(articles), len(self.columns)), dtype=np.float32)
        for arc, layer in enumerate(self.network.layers(articles, self._variables), 1):
            total += layer[:, self.columns] / (arc if weighting == Weighting.TF_IL else 1)
        return total @ diags_array(1 / np.log(self._occurrences)) if weighting == Weighting.TF_IDF else total


def _slices(articles: Sequence[Article]) -> Iterator[Sequence[Article]]:
    return (articles[start : start + _ROWS_AT_ONCE] for start in range(0, max(len(articles), 1), _ROWS_AT_ONCE))
