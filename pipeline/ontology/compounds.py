"""Terms that stand for two tags together: `words:san francisco` is a name that was split as it was typed."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.core.corpus import Corpus
from pipeline.core.terms import tag_term
from pipeline.knowledge.places import distance_km, unit_vectors
from pipeline.ontology.concept_features import ConceptFeatures, as_pairs
from pipeline.ontology.toponyms import DAY_TRIP_KM

REJOINED = 0.6  # the share of a word's photos that must have the rest of the name

TaggedElsewhere = Callable[[str], NDArray[Any]]
"""For a tag, the latitudes and the longitudes of the library's public photos that have it and are not in the corpus."""


def compound_terms(terms: ConceptFeatures, concepts: ConceptFeatures) -> Iterator[tuple[int, str]]:
    """Each such term that the library calls for, with the number of its concept."""
    yield from {term: (concept, term) for concept, term in _split_names(terms, concepts)}.values()


def _split_names(terms: ConceptFeatures, concepts: ConceptFeatures) -> Iterator[tuple[int, str]]:
    x, y = terms.usage.companions(REJOINED)
    repeated = terms.usage.contributors[y] >= 2
    together = set(as_pairs(x[repeated], y[repeated]))
    names = [(node.words, concepts.number[node.terms[0]]) for node in terms.nodes if node.named and node.category]
    names += [
        (tuple(node.label.lower().split()), index) for index, node in enumerate(concepts.nodes) if node.place >= 0
    ]
    for words, concept in names:
        tags = [terms.number.get(tag_term(word), -1) for word in words]
        if len(set(tags)) > 1 and -1 not in tags:
            rarest = min(tags, key=terms.usage.contributors.__getitem__)
            own = concepts.number[terms.nodes[rarest].terms[0]] == concept
            rejoined = all((tag, rarest) in together for tag in tags if tag != rarest)
            if rejoined and not own and (concepts.site[concept] or concepts.place[concept] >= 0):
                yield concept, "words:" + " ".join(words)


def compound_photos(
    corpus: Corpus, terms: Iterable[str], elsewhere: TaggedElsewhere | None = None
) -> Iterator[tuple[str, NDArray[np.int32]]]:
    """The rows of those of `terms` that are compounds."""
    split = {term: term.removeprefix("words:").split() for term in terms if term.startswith("words:")}
    parts = {term: tags for term, tags in split.items() if all(tag in corpus.tag_index for tag in tags)}
    named = (tag for tags in parts.values() for tag in (*tags, *_whole_names(tags)))
    wanted = dict.fromkeys(tag for tag in named if tag in corpus.tag_index)
    postings = corpus.uses[:, [corpus.tag_index[tag] for tag in wanted]].tocsc()
    rows_of = dict(zip(wanted, np.split(postings.indices, postings.indptr[1:-1]), strict=False))
    for term, tags in parts.items():
        rows = reduce(_common, sorted((rows_of[tag] for tag in tags), key=len)).astype(np.int32)
        whole = np.concatenate([rows[:0], *(rows_of[name] for name in _whole_names(tags) if name in rows_of)])
        whole = whole[~corpus.private[whole]]
        others = map(elsewhere, _whole_names(tags)) if elsewhere and len(rows) else ()
        yield term, _near_whole_name(corpus, rows, *np.hstack([[corpus.lat[whole], corpus.lon[whole]], *others]))


def _whole_names(words: list[str]) -> tuple[str, str]:
    return "".join(words), " ".join(words)


def _near_whole_name(
    corpus: Corpus, rows: NDArray[np.int32], lat: NDArray[Any], lon: NDArray[Any]
) -> NDArray[np.int32]:
    """`volcanoes`, `national` and `park` on a photo from California are not the park in Hawaii."""
    known = ~np.isnan(lat)
    if not known.any():
        return rows
    points = unit_vectors(lat[known], lon[known])
    middle = points[np.argmin(distance_km(points, np.median(points, axis=0)))]
    reach = np.percentile(distance_km(points, middle), 90) + DAY_TRIP_KM
    # A photo with no position is at no known distance, and stays.
    return rows[~(distance_km(unit_vectors(corpus.lat[rows], corpus.lon[rows]), middle) > reach)]


def _common(few: NDArray[np.int32], many: NDArray[np.int32]) -> NDArray[np.int32]:
    return few[many[many.searchsorted(few).clip(max=len(many) - 1)] == few]
