"""Small libraries whose tags are classified by a table, so that the tests concern the trees alone."""

import pytest

from pipeline.core.categories import Category, Facet, Method
from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.core.vocabulary import Reading
from pipeline.filing.filer import Filer
from pipeline.ontology.build import Thresholds, build_vocabulary
from pipeline.ontology.forest import line

KINDS = {
    Category.ANIMAL: "bird, birds, heron, herons, gull, grey heron, bear, grizzly, vogel, butterfly, buterfly",
    Category.OBJECT: "lake, Crater Lake, Wizard Island, mountain",
    Category.LOCATION: "Oregon, Maine, Portland, USA, Italy, Italia, San Francisco, park, New York, New York City, "
    "Belem, Lisbon, Portugal, Brazil, Palermo, Buenos Aires",
    Category.ARTIFACT: "glass, glasses, bridge",
    Category.TIME: "2015, july 2015, fall, autumn, sunset",
    Category.ACT: "reading",
    Category.OTHER: "read, blue, año, ano",
    Category.NOISE: "san, francisco",
}
READINGS = {
    (tag := name.lower().replace(" ", "")): Reading(
        tag,
        name,
        category,
        0.95,
        words=tuple(name.lower().split()),
        named=name[0].isupper(),
        english="bird" * (tag == "vogel"),
    )
    for category, names in KINDS.items()
    for name in names.split(", ")
}


class Learned:
    """Each photo is a dict of `PhotoRecord` fields whose `tags` is a string."""

    tags = sorted(READINGS)

    def __init__(self, photos, method=Method.BEST, rulings=(), previous=None, **thresholds):
        self.corpus = Corpus.from_records(
            PhotoRecord(**{"id": str(n), "owner": f"owner {n}", **photo, "tags": photo["tags"].split()})
            for n, photo in enumerate(photos)
        )
        readings = [READINGS.get(tag, Reading(tag, tag)) for tag in self.corpus.tags]
        self.trained = build_vocabulary(self.corpus, readings, {}, method, Thresholds(**thresholds), rulings, previous)
        self.filings = filings = Filer(self.trained).file(self.corpus)
        self.vocabulary = filings.added_to(self.trained)
        self.placements = {term: filings.rows_under(term) for term in filings.terms if not term.startswith("tag:")}
        self.concepts = {term: concept for concept in self.vocabulary.concepts for term in concept.terms}

    def __getitem__(self, name):
        return self.concepts[name if ":" in name else f"tag:{name}"]

    def path(self, name, facet=Facet.WHAT):
        """Labels, from the root down."""
        parents = {r.child: r.parent for r in self.vocabulary.relations if r.confident and r.facet == facet}
        return [self.concepts[id].label for id in line(self[name].id, parents)][::-1]

    def places_of(self, row):
        """The paths in Where of the narrowest places that the photo is under."""
        terms = (self.filings.terms[number] for number in self.filings.term[self.filings.row == row])
        paths = {tuple(self.path(term, Facet.WHERE)) for term in terms if self[term].category == Category.LOCATION}
        paths = {path for path in paths if len(path) > 1}
        return {path for path in paths if not any(other[: len(path)] == path != other for other in paths)}

    def filed_under(self, row):
        return {self.concepts[term].label for term, rows in self.placements.items() if row in rows}


@pytest.fixture(scope="session")
def learn():
    return Learned
