"""The benchmark's engines agree, so that its times compare like with like."""

import pytest

from benchmarks import walks
from pipeline.core.vocabulary import Vocabulary
from pipeline.filing.filer import Filer
from pipeline.index.build import build_snapshot
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree
from pipeline.simulation.community import Community


def test_tantivy_and_duckdb_give_our_answers_to_every_kind_of_step(tmp_path):
    tantivy, duckdb = (pytest.importorskip(f"benchmarks.engines.{name}_peer") for name in ("tantivy", "duckdb"))
    from benchmarks.engines.classtag import ClassTag
    from benchmarks.engines.common import Documents

    corpus = Community(2000).corpus()
    build_snapshot(tmp_path / "index", corpus, Vocabulary(), Filer(Vocabulary()).file(corpus))
    catalogue = Tree(Snapshot(tmp_path / "index")).catalogue(admin=False)
    documents, steps = Documents(catalogue.outline), walks.steps(catalogue, 60, seed=0)
    assert {step.kind for step in steps} == set(walks.StepKind)
    ours, *peers = ClassTag(documents), tantivy.Tantivy(documents, tmp_path), duckdb.DuckDB(documents, tmp_path)
    for step in steps:
        assert [peer.answer(step).settled() for peer in peers] == [ours.answer(step).settled()] * 2
