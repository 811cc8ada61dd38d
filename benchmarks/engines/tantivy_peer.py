"""Tantivy: ancestors in the inverted index, and a fast column for each branch, so that it counts nothing unlisted."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec
import tantivy
from tantivy import FieldType, Occur, Query

from benchmarks.engines.common import Documents, EngineResult
from benchmarks.walks import PAGE, VALUES, WalkStep
from pipeline.core.folders import atomic

_HEAP = 3_900_000_000  # near the most that it allows, for as few segments as can be
_EXACT = 1_000_000  # values that each segment may hand on


class Tantivy:
    def __init__(self, documents: Documents, folder: Path) -> None:
        if not (path := folder / "tantivy").exists():
            with atomic(path) as scratch:
                _build(documents, scratch)
        index = tantivy.Index.open(str(path))
        self._documents, self._schema, self._searcher = documents, index.schema, index.searcher()

    def answer(self, step: WalkStep) -> EngineResult:
        query = self._query(step)
        searcher: Any = self._searcher  # its type stubs lack a result's count
        size = {"size": VALUES, "segment_size": VALUES if searcher.num_segments == 1 else _EXACT}
        branches = list(map(str, self._documents.branches(step)))
        counted = searcher.aggregate(query, {one: {"terms": {"field": f"branch.{one}", **size}} for one in branches})
        found = searcher.search(query, PAGE, count=True, order_by_field="position", order=tantivy.Order.Asc)
        page = searcher.fast_field_values("id", [address for _, address in found.hits])
        facets = [[(int(value["key"]), value["doc_count"]) for value in counted[one]["buckets"]] for one in branches]
        return EngineResult(found.count, page, facets)

    def _query(self, step: WalkStep) -> Query:
        def under(term: str) -> Query:
            return Query.term_query(self._schema, "concepts", self._documents.number(term), "basic")

        def within(field: str, first: float, last: float) -> Query:
            return Query.range_query(self._schema, field, FieldType.Float, first, last, include_upper=False)

        required = [
            under(group[0]) if len(group) == 1 else Query.boolean_query([(Occur.Should, under(t)) for t in group])
            for group in self._documents.groups(step)
        ]
        if area := step.area:
            required += [
                within("lon", float(area.west), float(area.east)),
                within("lat", float(area.south), float(area.north)),
            ]
        clauses = [(Occur.Must, query) for query in required or [Query.all_query()]]
        clauses += [(Occur.MustNot, under(term)) for term in step.none_of]
        return clauses[0][1] if len(clauses) == 1 else Query.boolean_query(clauses)


def _build(documents: Documents, folder: Path) -> None:
    schema = tantivy.SchemaBuilder().add_integer_field("concepts", indexed=True)
    for field in ("position", "id"):
        schema.add_integer_field(field, fast=True)
    schema.add_float_field("lat", fast=True).add_float_field("lon", fast=True)
    schema.add_json_field("branch", fast=True, tokenizer_name="raw", index_option="basic")
    listed_in = defaultdict(list)
    for row in documents.tree().to_pylist():
        listed_in[row["child"]].append(str(row["branch"]))
    folder.mkdir()
    writer = tantivy.Index(schema.build(), str(folder)).writer(_HEAP, num_threads=1)
    for batch in documents.batches():
        for photo in batch.to_pylist():
            photo["branch"] = branches = defaultdict(list)
            for concept in photo["concepts"]:
                for branch in listed_in[concept]:
                    branches[branch].append(concept)
            if photo["lat"] is None:
                del photo["lat"], photo["lon"]
            writer.add_json(msgspec.json.encode(photo).decode())
    writer.commit()
    writer.wait_merging_threads()
