"""An ambiguous tag's other senses, and the photos that mean them."""

from collections.abc import Iterator, Sequence

import numpy as np

from pipeline.classify.cues import Candidate
from pipeline.classify.evidence import described
from pipeline.classify.homonyms import place_called, unrelated
from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.reasons import because
from pipeline.core.terms import sense_term
from pipeline.core.vocabulary import Placements, Reading, Sense

LEAST_SUPPORT, MAJORITY = 0.01, 0.5  # shares of a tag's contributors


def prevailing_sense(category: Category, candidates: Sequence[Candidate]) -> Candidate | None:
    """A homonym of `category` that most of this library's photos mean: to a cook, `chicken` is food."""
    ranked = sorted(candidates, key=lambda candidate: -candidate.support)
    if (
        not ranked
        or not unrelated(category, ranked[0].homonym.category)
        or ranked[0].homonym.meaning.category == category
    ):
        return None
    return (
        ranked[0] if ranked[0].support >= max(MAJORITY, 3 * ranked[1].support) and ranked[0].contributors >= 2 else None
    )


def other_senses(label: str, category: Category, candidates: Sequence[Candidate]) -> Iterator[Sense]:
    """The senses that some photos have in place of `category`. Cues for the usual sense count against them."""
    usual = next((one for one in candidates if category in (one.homonym.category, one.homonym.meaning.category)), None)
    for rival in candidates:
        kind, usual_cues = rival.homonym.category, usual.cues if usual else {}
        usual_kind = usual.homonym.category if usual else category
        # A dinner filed under a country is absurd enough for one contributor to be heard.
        enough = 1 if Category.LOCATION in (usual_kind, kind) else 2
        if (
            kind != category
            and unrelated(usual_kind, kind)
            and rival.contributors >= enough
            and rival.support >= LEAST_SUPPORT
        ):
            cues = {tag: rival.cues.get(tag, 0) - usual_cues.get(tag, 0) for tag in rival.cues | usual_cues}
            example = max(rival.cues, key=cues.__getitem__, default="")
            said = {"kind": described(kind), "definition": rival.homonym.definition}
            if example:
                reason = because("Beside tags such as “{tag}” it is {kind}: {definition}.", tag=example, **said)
            else:
                reason = because("On photos taken there it is {kind}: {definition}.", **said)
            yield Sense(kind, label, round(rival.confidence, 3), reason, {tag: cue for tag, cue in cues.items() if cue})


def assign_senses(corpus: Corpus, readings: Sequence[Reading]) -> Placements:
    """The photos of each other sense. The readings may be those of an older corpus."""
    ambiguous = [reading for reading in readings if reading.senses and reading.tag in corpus.tag_index]
    postings = corpus.uses[:, [corpus.tag_index[reading.tag] for reading in ambiguous]].T.tocsr()
    placements = {}
    for number, reading in enumerate(ambiguous):
        rows = np.sort(postings.indices[postings.indptr[number] : postings.indptr[number + 1]]).astype(np.int32)
        cues = np.zeros((len(corpus.tags), len(reading.senses)), np.float32)
        for column, sense in enumerate(reading.senses):
            known = list(sense.cues.keys() & corpus.tag_index.keys())
            cues[[corpus.tag_index[tag] for tag in known], column] = [sense.cues[tag] for tag in known]
        scores = corpus.uses[rows] @ cues
        if place := place_called(reading.english or reading.tag):
            presence = place.presence(corpus.lat[rows], corpus.lon[rows])
            is_place = np.array([sense.category == Category.LOCATION for sense in reading.senses])
            scores[:, is_place] += presence[:, None]
            # Having been taken there speaks against every other sense; having been taken elsewhere, for none.
            scores[:, ~is_place] -= presence.clip(0)[:, None]
        chosen = np.where(scores.max(axis=1) >= 1, scores.argmax(axis=1), -1)
        for column, sense in enumerate(reading.senses):
            if (chosen == column).any():
                placements[sense_term(reading.tag, sense.category)] = rows[chosen == column]
    return placements
