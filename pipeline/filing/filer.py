"""Filing photos under a vocabulary learned earlier, with no learning."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import msgspec

from pipeline.classify.senses import assign_senses
from pipeline.core.categories import Facet, Method, facet_of
from pipeline.core.corpus import Corpus
from pipeline.core.filings import SHOWN, Filings, Ground
from pipeline.core.sightings import Sightings
from pipeline.core.terms import tag_of, tag_term
from pipeline.core.vocabulary import Reading, Vocabulary
from pipeline.filing.corrections import corrected
from pipeline.filing.new_tags import LIKELY, add_new_tag, heading_called, plain_concept
from pipeline.filing.places import PlaceFiler
from pipeline.filing.scores import Scorer
from pipeline.filing.sight import file_by_sight, weigh_tags
from pipeline.filing.tags import file_by_tags, set_aside, trust
from pipeline.ontology.compounds import TaggedElsewhere, compound_photos
from pipeline.ontology.dates import dated_photos
from pipeline.ontology.draft import VocabularyBuilder


class Filer:
    """Making one takes time in proportion to the vocabulary, and filing in proportion to the photos."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._method = vocabulary.method
        self._concept_of = {term: concept.id for concept in vocabulary.concepts for term in concept.terms}
        self._ambiguous = [reading for reading in vocabulary.readings if reading.senses]
        self._compounds = [term for term in self._concept_of if term.startswith("words:")]
        self._places, self._scorer = PlaceFiler(vocabulary), Scorer(vocabulary.scoring)
        self._corrections = vocabulary.scoring.corrections
        self._confirmed = {
            tag_of(term) or "": {photo for photo, belongs in verdicts.items() if belongs}
            for term, verdicts in self._corrections.verdicts.items()
        }

    def knows(self, tag: str) -> bool:
        return tag_term(tag) in self._concept_of

    def file(
        self,
        corpus: Corpus,
        readings: Iterable[Reading] = (),
        sightings: Sightings | None = None,
        shown: float = SHOWN,
        typed: Mapping[str, Collection[int]] | None = None,
        elsewhere: TaggedElsewhere | None = None,
    ) -> Filings:
        """A photo's filings do not depend on which other photos are filed with it, if `elsewhere` tells of the rest.

        `readings` may give a label, a category and a parent to tags that the vocabulary has not met. A filing that
        scores less than `shown` is set aside. `typed` has, for a tag, the ids of the photos that an admin gave it to.
        """
        unmet = {reading.tag: reading for reading in readings}
        added = VocabularyBuilder(known=self._concept_of)
        parts = self._add_new_tags(corpus, unmet, added)
        senses = assign_senses(corpus, self._ambiguous).items()
        parts += [Filings.under(term, rows, Ground.TAG) for term, rows in senses if term in self._concept_of]
        if self._method == Method.BEST:
            compounds = compound_photos(corpus, self._compounds, elsewhere)
            parts += [Filings.under(term, rows, Ground.TAG) for term, rows in compounds]
            for path, rows in dated_photos(corpus):
                added.plant(path)
                parts.append(Filings.under(path.seeds[0].term, rows, Ground.DATE))
        filings = file_by_tags(corpus, Filings.join(parts))
        if self._method == Method.BEST:
            shelved = [one.id for one in added.concepts.values() if facet_of(one.category) == Facet.WHAT]
            filings = self._scorer.scored(corpus, self._places.file(corpus, filings, added), shelved)
            filings = corrected(corpus, filings, self._corrections)
        if sightings:
            filings = weigh_tags(corpus, filings, sightings)
            filings = trust(corpus, filings, self._confirmed)
        filings = trust(corpus, filings, typed or {})
        filings = set_aside(filings, filings.score < shown, added)
        if sightings:
            filings = file_by_sight(corpus, filings, sightings)
        return replace(filings, concepts=list(added.concepts.values()), relations=added.relations)

    def joined(self, *parts: Filings) -> Filings:
        """Of successive photos, perhaps filed before the vocabulary had all its terms. No concept is added twice."""
        whole, added = Filings.end_to_end(parts), VocabularyBuilder(known=self._concept_of)
        for concept in whole.concepts:
            if concept.id not in added.concept_of:
                added.add(concept)
        relations = {
            (one.child, one.facet): msgspec.structs.replace(one, parent=added.concept_of[one.parent])
            for one in whole.relations
            if one.child in added.concepts
        }
        return replace(whole, concepts=list(added.concepts.values()), relations=list(relations.values()))

    def _add_new_tags(self, corpus: Corpus, unmet: Mapping[str, Reading], added: VocabularyBuilder) -> list[Filings]:
        """Gives each a concept. One that is a heading's label gets no branch, and its photos go to that heading."""
        filings = []
        for column, (tag, spelling) in enumerate(zip(corpus.tags, corpus.spellings, strict=True)):
            if self.knows(tag):
                continue
            if tag not in unmet or self._method != Method.BEST:
                added.add(plain_concept(unmet.get(tag) or Reading(tag, spelling)))
            elif heading := heading_called(unmet[tag], self._concept_of):
                added.add(plain_concept(Reading(tag, spelling)))
                filings.append(Filings.under(heading, corpus.uses[:, [column]].nonzero()[0], Ground.TAG, LIKELY))
            else:
                add_new_tag(unmet[tag], added)
        return filings
