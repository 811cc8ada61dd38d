"""What a scene holds: a photo of a forest shows trees, though few are tagged so.

The scene's definition in WordNet must name the heading, and the library must often have the two together. Either sign
alone is wrong as often as right.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pipeline.core.categories import Facet, facet_of
from pipeline.core.corpus import Corpus
from pipeline.core.scoring import Subject
from pipeline.filing.subjects import SubjectStanding
from pipeline.filing.topics import Topics
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.headings import headings
from pipeline.ontology.word_senses import SenseChoice
from pipeline.usage.contributors import contributors
from pipeline.usage.shares import sample_photos

SCENERY = ("wn:landandwater", "wn:buildingsandplaces", "wn:transport", "wn:activities")
LEAST_CONTRIBUTORS = 8
LEAST_SHARE, LEAST_LIFT = 0.25, 3  # of a scene's photos that are under the heading; and against all photos
CONFIDENCE = 0.8  # in the step from a scene to what it holds


class SceneContent(NamedTuple):
    scene: SubjectStanding
    heading: int


def defined_contents(standing: SubjectStanding, choices: tuple[SenseChoice, ...]) -> Iterator[SceneContent]:
    """The headings that the definition of a scene names, other than those that it stands under or above."""
    known = headings()
    line = known.paths[standing.heading].seeds
    alike = (one for one in choices if one.heading >= 0 and line[0] in known.paths[one.heading].seeds)
    if line[-1].term in SCENERY and (sense := next(alike, None)):
        words = re.findall(r"[a-z]+", sense.synset.gloss.partition('; "')[0])
        for form in dict.fromkeys(form for word in words for form in (word, *wordnet().base_forms(word))):
            path, named = known.by_name.get(form, (None, None))
            thing = named and facet_of(named.category) != Facet.WHEN  # a road is for transport, and shows none
            if path and thing and path.seeds[0] not in line and line[0] not in path.seeds:
                yield SceneContent(standing, known.number(path))


def usual_contents(
    corpus: Corpus, contents: list[SceneContent], standings: list[SubjectStanding], topics: Topics
) -> dict[str, dict[str, Subject]]:
    """`Scoring.scenes`: those of `contents` that the library bears out."""
    scenes: dict[str, dict[str, Subject]] = defaultdict(dict)
    wanted = sorted({content.heading for content in contents})
    under = (corpus.uses @ _tags_under(corpus, standings)[:, wanted]).astype(np.float32)
    columns = [corpus.tag_index[content.scene.tag] for content in contents]
    sample, heard = sample_photos(corpus.uses[:, columns], contributors(corpus)[0])
    shares, usual = (sample @ under).toarray(), under.sum(axis=0) / len(corpus)
    for row, (scene, heading) in enumerate(contents):
        column = wanted.index(heading)
        if heard[row] >= LEAST_CONTRIBUTORS and shares[row, column] >= max(LEAST_SHARE, LEAST_LIFT * usual[column]):
            term = headings().paths[heading].seeds[0].term
            scenes[scene.term][term] = topics.subject(scene.tag, heading, CONFIDENCE * scene.confidence)
    return dict(scenes)


def _tags_under(corpus: Corpus, standings: list[SubjectStanding]) -> csr_array:
    """Tags × headings."""
    known = headings()
    pairs = [
        (corpus.tag_index[one.tag], known.by_term[seed.term])
        for one in standings
        if one.is_usual_sense
        for seed in known.paths[one.heading].seeds
    ]
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(pairs), np.bool_), (rows, columns)), shape=(len(corpus.tags), len(known.paths)))
