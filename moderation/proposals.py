"""The snapshot's table of doubts, memory-mapped so that the web workers share it."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from moderation.questions import Proposal, Question
from pipeline.core.categories import Category, Facet
from pipeline.core.errors import CorruptSnapshot
from pipeline.index.doubts import FILE, Doubt, QuestionKind, searchable
from pipeline.library.serving import Served

# A wrong category often leaves a tag in the right facet, and choosing among fourteen takes longer than yes or no.
CATEGORY_WEIGHT = 1 / 3


class Proposals:
    def __init__(self, table: pa.Table) -> None:
        self.table = table

    def __len__(self) -> int:
        return self.table.num_rows

    def __getitem__(self, number: int) -> Proposal:
        row = Doubt(**self.table.slice(number, 1).to_pylist()[0])
        kind = QuestionKind(row.kind)
        facet = Facet(row.facet) if row.facet and kind == QuestionKind.RELATION else None
        category = Category(row.category) if row.category else None
        return Proposal(Question(kind, row.term, row.other, facet), row.confidence, tuple(row.reasons), category)

    def having(self, column: str, values: Sequence[str] | pa.Array) -> NDArray[np.bool_]:
        """A mask of the rows, as `mentioning` gives."""
        return pc.is_in(self.table[column], pa.array(values, pa.string())).to_numpy()

    def mentioning(self, text: str) -> NDArray[np.bool_]:
        return pc.match_substring(self.table["names"], searchable(text)).to_numpy()

    def about(self, term: str) -> list[Proposal]:
        return [self[number] for number in pc.indices_nonzero(pc.equal(self.table["term"], term)).to_pylist()]

    def find(self, question: Question) -> Proposal | None:
        return next((proposal for proposal in self.about(question.term) if proposal.question == question), None)

    def doubt(self, approved_only: bool) -> NDArray[np.float64]:
        """The probability that a row's photos are wrongly placed now, and that its answer would mend that."""
        confidence, in_force, rival = (self.table[name].to_numpy() for name in ("confidence", "in_force", "rival"))
        if approved_only:
            in_force, rival = in_force & ~self.having("kind", [QuestionKind.RELATION]), 0
        doubt = np.where(in_force, 1 - confidence, confidence * (1 - rival))
        return np.where(self.having("kind", [QuestionKind.CATEGORY]), CATEGORY_WEIGHT * doubt, doubt)


def proposals_of(served: Served) -> Proposals:
    return _load(served.folder / FILE)


@lru_cache(maxsize=1)
def _load(path: Path) -> Proposals:
    try:
        table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()
        table.validate(full=True)
    except (OSError, pa.ArrowInvalid) as error:
        raise CorruptSnapshot("The snapshot's table of doubts is missing or damaged.") from error
    return Proposals(table)
