"""Small libraries that are classified, arranged, filed and indexed as a training does it."""

import pytest

from pipeline.classify.senses import assign_senses
from pipeline.classify.tags import classify_tags
from pipeline.core.categories import Facet, Method
from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.filing.filer import Filer
from pipeline.filing.learning import learn_scoring
from pipeline.index.build import build_snapshot
from pipeline.index.filters import Under
from pipeline.index.results import Order
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree
from pipeline.ontology.build import Thresholds, build_vocabulary
from pipeline.wikipedia.model import TagModel


def corpus_of(photos):
    """Each photo is its tags with `;` between, or a pair of that and its owner."""
    pairs = [(photo, f"owner {n}") if isinstance(photo, str) else photo for n, photo in enumerate(photos)]
    return Corpus.from_records(PhotoRecord(id="", tags=tags.split("; "), owner=owner) for tags, owner in pairs)


class Trained:
    corpus_of = staticmethod(corpus_of)

    def __init__(self, photos, folder, method=Method.BEST):
        self.photos, self.corpus = photos, corpus_of(photos)
        readings = classify_tags(self.corpus, TagModel.starter(), method)
        senses = assign_senses(self.corpus, readings)
        trees = build_vocabulary(self.corpus, readings, senses, method, Thresholds())
        self.vocabulary = learn_scoring(self.corpus, trees)
        self.filings = Filer(self.vocabulary).file(self.corpus)
        build_snapshot(folder, self.corpus, self.vocabulary, self.filings)
        self.catalogue = Tree(Snapshot(folder), ()).catalogue(False)

    def path(self, tag, facet=Facet.WHAT):
        return [node.label for node in self.catalogue.path(f"tag:{tag}", facet)]

    def selected(self, one):
        """The photos in the default order."""
        return [self.photos[key - 1] for key in self.catalogue.select([one]).page(Order.RELEVANCE, size=1000).ids]

    def found(self, word):
        return self.selected(Under(self.catalogue.lookup(word)[0].id))


@pytest.fixture(scope="session")
def train(tmp_path_factory):
    return lambda photos, **options: Trained(photos, tmp_path_factory.mktemp("library") / "index", **options)
