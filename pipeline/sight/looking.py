"""From the pictures' vectors to what each one shows, in the terms of one library's vocabulary."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from pipeline.core.corpus import Corpus
from pipeline.core.sightings import SEEN_ODDS, Legend, Logs, Sightings, chunks, from_logs, to_logs
from pipeline.core.terms import seen_term
from pipeline.core.vocabulary import Vocabulary
from pipeline.sight.calibration import sharpen
from pipeline.sight.joining import Lineages, join_things
from pipeline.sight.legend import checks_of, columns_named, senses_of
from pipeline.sight.own_concepts import own_concepts
from pipeline.sight.pictures import Pictures
from pipeline.sight.things import things

_MOST_EXAMPLES = 200  # of each kind, for one concept
_FINE_MARGIN = 0.75  # a wrong species is a fault, and one that is left out is still found a level up
_FULL, _CHOOSY = 0.06, 0.8  # a share of the library, and the margin for each e-fold that a branch is larger
_FEWEST_FULL = 30  # photos
_PLAUSIBLE = -3  # log odds under which a tagged photo is no example of its tag

Lessons = Mapping[tuple[int, str], bool]
"""See `rulings.photo_lessons`."""


def look(corpus: Corpus, vocabulary: Vocabulary, pictures: Pictures, lessons: Lessons) -> tuple[Vocabulary, Sightings]:
    """Returns the vocabulary with the terms of what was seen, too."""
    known = things()
    terms, parents = [thing.term for thing in known.all], known.parents.tolist()
    _limit_depth(pictures.odds)
    _thin_full_branches(pictures)
    named = columns_named(Lineages(vocabulary), corpus, known.all)
    wanted = from_logs(pictures.odds.max(axis=0)) >= SEEN_ODDS
    wanted |= [thing.is_heading for thing in known.all]
    wanted[[above for columns in named.values() for column in columns for above in known.upward(column)]] = True
    vocabulary = join_things(vocabulary, corpus, [known.all[column] for column in np.flatnonzero(wanted)])
    columns = {terms[column]: column for column in np.flatnonzero(wanted).tolist()}

    lineages = Lineages(vocabulary)
    own = own_concepts(lineages, checks_of(lineages, columns), pictures)
    longer = {}
    for concept, parent, _ in own:
        columns[term := seen_term(concept.id)] = len(terms)
        terms.append(term)
        parents.append(parent)
        longer[concept.id] = replace(concept, terms=(*concept.terms, term))
    vocabulary = replace(vocabulary, concepts=[longer.get(concept.id, concept) for concept in vocabulary.concepts])
    odds = np.column_stack([pictures.odds, *(one.odds for one in own)])

    lineages = Lineages(vocabulary)
    judged = _judged(lineages, pictures, lessons)
    for term, column in columns.items():
        concept = lineages.concepts[term]
        tagged = pictures.tagged(concept)
        tagged = tagged[from_logs(odds[tagged, column]) > _PLAUSIBLE][-_MOST_EXAMPLES:]
        if examples := dict.fromkeys(tagged.tolist(), True) | dict(judged.get(concept.id, [])[-_MOST_EXAMPLES:]):
            sharpen(odds, pictures.looks, _with_kinds(column, parents), examples)
    _raise_parents(odds, parents)
    checks = checks_of(lineages, columns)
    legend = Legend(terms, parents, checks, senses_of(checks), named)
    return vocabulary, Sightings.of(pictures.corpus.ids, odds, pictures.looks, legend)


def _judged(lineages: Lineages, pictures: Pictures, lessons: Lessons) -> dict[str, list[tuple[int, bool]]]:
    """By concept, the rows that a moderator has judged, and the verdicts."""
    rows = np.flatnonzero(pictures.teaching)
    row_of = dict(zip(pictures.corpus.ids[rows].tolist(), rows.tolist(), strict=True)) if lessons else {}
    judged: dict[str, list[tuple[int, bool]]] = {}
    for (photo, term), verdict in lessons.items():
        if photo in row_of and term in lineages.concepts:
            judged.setdefault(lineages.concepts[term].id, []).append((row_of[photo], verdict))
    return judged


def _with_kinds(column: int, parents: Sequence[int]) -> list[int]:
    found = {column: None}
    for other in range(column + 1, len(parents)):
        if parents[other] in found:
            found[other] = None
    return list(found)


def _limit_depth(odds: Logs) -> None:
    """No thing is surer than the one above it, which has its votes and those of its siblings."""
    known = things()
    margins = _FINE_MARGIN * np.isin(np.arange(len(known.all)), known.fine)
    for part in (odds[rows] for rows in chunks(len(odds), 2000)):
        part[:] = to_logs(from_logs(part) - margins)
        for column, parent in enumerate(known.parents.tolist()):
            if parent >= 0:
                np.minimum(part[:, column], part[:, parent], out=part[:, column])


def _thin_full_branches(pictures: Pictures) -> None:
    """Where there are plenty of photos, a doubtful one is hardly missed and a wrong one is still a fault."""
    parts, least = chunks(len(pictures.odds)), to_logs(np.array(SEEN_ODDS))
    filed = sum(np.count_nonzero(pictures.odds[rows][pictures.teaching[rows]] >= least, axis=0) for rows in parts)
    full = max(_FULL * np.count_nonzero(pictures.teaching), _FEWEST_FULL)
    margins = _CHOOSY * np.log(np.maximum(filed / full, 1))
    for rows in parts:
        pictures.odds[rows] = to_logs(from_logs(pictures.odds[rows]) - margins)


def _raise_parents(odds: Logs, parents: Sequence[int]) -> None:
    """A picture that shows a heron shows a bird."""
    for part in (odds[rows] for rows in chunks(len(odds), 2000)):
        for column, parent in reversed(list(enumerate(parents))):
            if parent >= 0:
                np.maximum(part[:, parent], part[:, column], out=part[:, parent])
