from math import log

import pytest

from pipeline.core.progress import silent
from pipeline.core.shards import in_turn
from pipeline.wikipedia.sources import read_wikis
from pipeline.wikipedia.structure import Network, StructureFeatures, Variables, Weighting
from pipeline.wikipedia.tables import open_tables
from tests.support import sample
from tests.wikis import dump

TOWER = "[[Category:Manhattan buildings]] [[Category:NYC skyscrapers]] [[Category:Unsourced]] {{Tower}} {{Cite}}"
PAGES = {
    **{f"Tower {number}": TOWER for number in range(3)},
    **{f"Essay {number}": "{{Cite}}" for number in range(60)},
    "Category:Manhattan buildings": "[[Category:NYC buildings]]",
    "Category:NYC skyscrapers": "[[Category:NYC buildings]] [[Category:Skyscrapers]] [[Category:Cleanup]]",
    "Category:Skyscrapers": "[[Category:Things]] [[Category:NYC skyscrapers]]",
    "Category:Unsourced": "[[Category:Cleanup]]",
    "Category:Cleanup": "[[Category:Wikipedia administration]]",
    "Category:Wikipedia administration": "[[Category:Things]]",
    "Template:Tower": "{{Box}}<noinclude>{{Documentation}}</noinclude>",
}


def read(paths, work):
    [wiki] = read_wikis(list(map(str, paths)), work, in_turn, silent)
    with open_tables(wiki.pieces, [], work) as tables:
        return Network.read(tables, wiki.site), list(tables.articles())


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    work = tmp_path_factory.mktemp("work")
    (work / "dump.xml").write_bytes(dump(PAGES))
    network, articles = read([work / "dump.xml"], work)

    def of_a_tower(*variables):
        features = StructureFeatures(network, articles, Variables(*variables))
        values = features.weights(articles[-1:]).toarray()[0]
        return dict(zip(network.names.take(features.columns).to_pylist(), values.tolist(), strict=True))

    return of_a_tower


def test_tf_il_without_administrative_categories_or_over_common_templates(weights):
    assert weights(2, 2, Weighting.TF_IL) == {
        "c:Manhattan buildings": 1,
        "c:NYC skyscrapers": 1,
        "t:Tower": 1,
        "c:NYC buildings": 1,
        "c:Skyscrapers": 0.5,
        "t:Box": 0.5,
    }


def test_the_other_weightings(weights):
    assert weights(2, 0, Weighting.TF)["c:NYC buildings"] == 2
    assert weights(2, 0, Weighting.TF_IDF)["c:NYC buildings"] == pytest.approx(2 / log(3))


def test_arcs_bound_the_reach(weights):
    assert set(weights(0, 1)) == {"t:Tower"}
    assert "c:Things" in weights(3, 0)
    assert weights(0, 0) == {}


def test_arcs_through_a_real_category_graph(tmp_path):
    network, articles = read(
        [sample(f"wikipedia/itwiki-2013-{n}.xml.gz") for n in ("categories", "small-dump")], tmp_path
    )
    assert network.arcs[network.is_category].nnz > 60_000
    assert [layer.nnz > len(articles) for layer in network.layers(articles, Variables(3, 0))] == [True] * 3
