"""The questions that a run leaves for moderators: one table in the snapshot, which the web workers memory-map."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.categories import Facet, facet_of
from pipeline.core.errors import CorruptSnapshot
from pipeline.core.filings import Filings
from pipeline.core.questions import DOUBTFUL, Question, QuestionKind, ScoredQuestion
from pipeline.core.terms import normalise, tag_of, tag_term
from pipeline.core.vocabulary import Concept, Vocabulary
from pipeline.index.storage import Array

FILE = "questions.arrow"
SURE_OF_CATEGORY = 0.8
# The probabilities are fitted mostly to rare concepts. About the well-used ones that head the queue, the model is right
# more often than it says, so its log odds are multiplied by this.
_SHARPNESS = 1.5
_BATCH = 20_000
# The columns before `whole` are copies of its fields, to filter and order by.
_SCHEMA = pa.schema(
    dict.fromkeys(("kind", "term", "other", "facet", "names"), pa.string())
    | {"confidence": pa.float64(), "in_force": pa.bool_(), "whole": pa.binary()}
)

_Concepts = dict[str, Concept]  # by each of their terms
_Found = Iterator[tuple[ScoredQuestion, Facet | None]]


class QuestionTable:
    def __init__(self, snapshot: Path) -> None:
        try:
            self._table = pa.ipc.open_file(pa.memory_map(str(snapshot / FILE))).read_all()
            self._table.validate(full=True)
        except (OSError, pa.ArrowInvalid) as error:
            raise CorruptSnapshot("The snapshot's table of questions is missing or damaged.") from error

    def __len__(self) -> int:
        return self._table.num_rows

    def __getitem__(self, number: int) -> ScoredQuestion:
        return msgspec.msgpack.decode(self._table["whole"][number].as_py(), type=ScoredQuestion)

    def terms(self) -> list[str]:
        return self._table["term"].to_pylist()

    def having(self, column: str, values: Sequence[str] | pa.Array) -> Array:
        """A mask of the rows, as `mentioning` gives."""
        return pc.is_in(self._table[column], pa.array(values, pa.string())).to_numpy()

    def mentioning(self, text: str) -> Array:
        return pc.match_substring(self._table["names"], _searchable(text)).to_numpy()

    def about(self, term: str) -> list[ScoredQuestion]:
        return [self[number] for number in pc.indices_nonzero(pc.equal(self._table["term"], term)).to_pylist()]

    def find(self, question: Question) -> ScoredQuestion | None:
        return next((scored for scored in self.about(question.term) if scored.question == question), None)

    def chances_of_a_mistake(self, approved_only: bool) -> Array:
        """The probability that a row's photos are wrongly placed now, and that its answer would mend that."""
        confidence, in_force = (self._table[name].to_numpy() for name in ("confidence", "in_force"))
        if approved_only:
            in_force = in_force & ~self.having("kind", [QuestionKind.RELATION])
        yes, no = confidence**_SHARPNESS, (1 - confidence) ** _SHARPNESS
        return np.where(in_force, no, yes) / (yes + no)


def write_questions(snapshot: Path, vocabulary: Vocabulary, filings: Filings) -> None:
    concepts = {term: concept for concept in vocabulary.concepts for term in concept.terms}
    parts = (part(vocabulary, concepts) for part in (_relations, _merges, _categories))
    rows = (_row(scored, facet, concepts) for scored, facet in chain(*parts, _senses(vocabulary, filings, concepts)))
    with pa.ipc.new_file(str(snapshot / FILE), _SCHEMA) as writer:
        while batch := list(islice(rows, _BATCH)):
            writer.write_batch(pa.record_batch(list(zip(*batch, strict=True)), schema=_SCHEMA))


def _row(scored: ScoredQuestion, facet: Facet | None, concepts: _Concepts) -> tuple[object, ...]:
    question = scored.question
    names = (name for term in question.terms for name in (concepts[term].label, tag_of(term) or ""))
    case = (scored.confidence or 0, scored.in_force, msgspec.msgpack.encode(scored))
    return question.kind, question.term, question.other, facet, "\n".join(map(_searchable, names)), *case


def _searchable(text: str) -> str:
    """Many sites squash their tags, so spaces do not count."""
    return normalise(text).replace(" ", "")


def _relations(vocabulary: Vocabulary, concepts: _Concepts) -> _Found:
    for found in vocabulary.relations:
        # A seed can be doubtful too: WordNet may have been asked about the wrong sense.
        if not (found.seeded and found.confident and found.confidence == 1):
            question = Question(QuestionKind.RELATION, found.child, found.parent, found.facet)
            yield ScoredQuestion(question, found.confidence, found.reasons, in_force=found.confident), found.facet


def _merges(vocabulary: Vocabulary, concepts: _Concepts) -> _Found:
    for merge in vocabulary.merges:
        question, into = Question(QuestionKind.MERGE, merge.concept, merge.into), concepts[merge.into]
        made = concepts[merge.concept] is into
        yield ScoredQuestion(question, merge.confidence, merge.reasons, in_force=made), facet_of(into.category)


def _categories(vocabulary: Vocabulary, concepts: _Concepts) -> _Found:
    for reading in vocabulary.readings:
        concept, category = concepts.get(term := tag_term(reading.tag)), reading.category or reading.guess
        # Where the concept is of another category, its other spellings or its place in a tree have settled it.
        if not concept or concept.id != term or not category or concept.seeded or concept.category != reading.category:
            continue
        if reading.category is None or reading.confidence < SURE_OF_CATEGORY:
            case = (reading.confidence, (reading.reason,) if reading.reason else (), category, bool(reading.category))
            yield ScoredQuestion(Question(QuestionKind.CATEGORY, term), *case), facet_of(category)


def _senses(vocabulary: Vocabulary, filings: Filings, concepts: _Concepts) -> _Found:
    # No one can tell from a picture which camera took it.
    gear = {tag_term(reading.tag) for reading in vocabulary.readings if reading.source == "camera"}
    doubted = (filings.terms[term] for term in np.unique(filings.term[filings.score < DOUBTFUL]).tolist())
    for term in dict.fromkeys(concepts[term].id for term in doubted):
        if (facet := facet_of(concepts[term].category)) and term not in gear:
            yield ScoredQuestion(Question(QuestionKind.SENSE, term), in_force=True), facet
