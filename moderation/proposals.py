"""Everything that a run left in doubt, as one memory-mapped table that the web workers share."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from filelock import FileLock
from numpy.typing import NDArray

from moderation.questions import Kind, Proposal, Question
from pipeline.categories import Category, Facet, facet_of
from pipeline.folders import atomic
from pipeline.serving import Served
from pipeline.terms import normalise, tag_of, tag_term
from pipeline.vocabulary import Concept, Vocabulary

SURE_OF_CATEGORY = 0.8
# A wrong category often leaves a tag in the right facet, and choosing among fourteen takes longer than yes or no.
CATEGORY_WEIGHT = 1 / 3
BATCH = 20_000


class Row(NamedTuple):
    kind: Kind
    term: str
    other: str
    facet: Facet | None
    category: Category | None
    confidence: float
    in_force: bool  # the model acts on it unasked
    rival: float  # the confidence in the parent that the child has instead
    reasons: tuple[str, ...]
    names: str


SCHEMA = pa.schema(
    dict.fromkeys(Row._fields, pa.string())
    | {"confidence": pa.float64(), "in_force": pa.bool_(), "rival": pa.float32(), "reasons": pa.list_(pa.string())}
)


class Proposals:
    def __init__(self, path: Path) -> None:
        self.table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()

    def __len__(self) -> int:
        return self.table.num_rows

    def __getitem__(self, number: int) -> Proposal:
        row = Row(**self.table.slice(number, 1).to_pylist()[0])
        kind = Kind(row.kind)
        facet = Facet(row.facet) if row.facet and kind == Kind.RELATION else None
        category = Category(row.category) if row.category else None
        return Proposal(Question(kind, row.term, row.other, facet), row.confidence, tuple(row.reasons), category)

    def having(self, column: str, values: Sequence[str] | pa.Array) -> NDArray[np.bool_]:
        """A mask of the rows, as `mentioning` gives."""
        return pc.is_in(self.table[column], pa.array(values, pa.string())).to_numpy()

    def mentioning(self, text: str) -> NDArray[np.bool_]:
        return pc.match_substring(self.table["names"], _squashed(text)).to_numpy()

    def about(self, term: str) -> list[Proposal]:
        return [self[number] for number in pc.indices_nonzero(pc.equal(self.table["term"], term)).to_pylist()]

    def find(self, question: Question) -> Proposal | None:
        return next((proposal for proposal in self.about(question.term) if proposal.question == question), None)

    def doubt(self, approved_only: bool) -> NDArray[np.float64]:
        """The probability that a row's photos are wrongly placed now, and that its answer would mend that."""
        confidence, in_force, rival = (self.table[name].to_numpy() for name in ("confidence", "in_force", "rival"))
        if approved_only:
            in_force, rival = in_force & ~self.having("kind", [Kind.RELATION]), 0
        doubt = np.where(in_force, 1 - confidence, confidence * (1 - rival))
        return np.where(self.having("kind", [Kind.CATEGORY]), CATEGORY_WEIGHT * doubt, doubt)


def proposals_of(served: Served) -> Proposals:
    return _load(served.folder / "proposals.arrow", served.vocabulary)


@lru_cache(maxsize=1)
def _load(path: Path, vocabulary: Path) -> Proposals:
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            with atomic(path) as scratch, pa.ipc.new_file(str(scratch), SCHEMA) as writer:
                rows = _rows(vocabulary)
                while batch := list(islice(rows, BATCH)):
                    writer.write_batch(pa.record_batch(list(zip(*batch, strict=True)), schema=SCHEMA))
    return Proposals(path)


def _rows(vocabulary: Path) -> Iterator[Row]:
    concepts = {concept.id: concept for concept in Vocabulary.load_part(vocabulary, "concepts")}
    for part in (_relations, _merges, _categories):
        yield from part(vocabulary, concepts)


def _relations(vocabulary: Path, concepts: dict[str, Concept]) -> Iterator[Row]:
    relations = Vocabulary.load_part(vocabulary, "relations")
    chosen = {(relation.child, relation.facet): relation.confidence for relation in relations if relation.confident}
    for relation in relations:
        # A seed can be doubtful too: WordNet may have been asked about the wrong sense.
        if not (relation.seeded and relation.confident and relation.confidence == 1):
            yield Row(
                Kind.RELATION,
                relation.child,
                relation.parent,
                relation.facet,
                None,
                relation.confidence,
                relation.confident,
                chosen.get((relation.child, relation.facet), 0),
                relation.reasons,
                _names(concepts[relation.child], concepts[relation.parent]),
            )


def _merges(vocabulary: Path, concepts: dict[str, Concept]) -> Iterator[Row]:
    for merge in Vocabulary.load_part(vocabulary, "merges"):
        into = concepts[merge.into]
        facet, names = facet_of(into.category), _names(concepts[merge.concept], into)
        yield Row(Kind.MERGE, merge.concept, into.id, facet, None, merge.confidence, False, 0, merge.reasons, names)


def _categories(vocabulary: Path, concepts: dict[str, Concept]) -> Iterator[Row]:
    for reading in Vocabulary.load_part(vocabulary, "readings"):
        concept, category = concepts.get(tag_term(reading.tag)), reading.category or reading.guess
        # Where the concept is of another category, its other spellings or its place in a tree have settled it.
        if concept is None or category is None or concept.seeded or concept.category != reading.category:
            continue
        if reading.category is None or reading.confidence < SURE_OF_CATEGORY:
            case = (reading.confidence, reading.category is not None, 0, (reading.reason,) if reading.reason else ())
            yield Row(Kind.CATEGORY, concept.id, "", facet_of(category), category, *case, _names(concept))


def _names(*concepts: Concept) -> str:
    return "\n".join(_squashed(name) for concept in concepts for name in (concept.label, tag_of(concept.id) or ""))


def _squashed(text: str) -> str:
    return normalise(text).replace(" ", "")
