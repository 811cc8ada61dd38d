"""Small libraries with hand-made trees, served from a real snapshot."""

from itertools import pairwise

from pipeline.core.categories import facet_of
from pipeline.core.folders import atomic
from pipeline.core.terms import tag_term
from pipeline.core.vocabulary import Concept, Reading, Relation, Vocabulary
from pipeline.library.serving import current
from pipeline.library.stores import VOCABULARIES
from pipeline.models import Photo, Run, SiteSettings, Source
from pipeline.runs.execute import run_now


def add_photos(photos):
    """Each photo is a list of tags, or a dict of `Photo` fields whose `tags` is a list."""
    source, _ = Source.objects.get_or_create(kind="jsonl", location="/photos/sample.jsonl", name="sample.jsonl")
    fields = [photo if isinstance(photo, dict) else {"tags": photo} for photo in photos]
    return Photo.objects.bulk_create(
        Photo(**{"source": source, "key": str(number), **given, "tags": "\n".join(given["tags"])})
        for number, given in enumerate(fields, Photo.objects.count() + 1)
    )


def vocabulary_of(trees, waiting=(), synonyms=None, merges=()):
    """`trees` maps a category to paths such as "bird > heron"; `waiting` lists (parent, child, confidence)."""
    synonyms = synonyms or {}
    paths = [(category, path.split(" > ")) for category, listed in trees.items() for path in listed]
    categories = {tag: category for category, path in paths for tag in path}
    links = {pair: 0.9 for _, path in paths for pair in pairwise(path)}
    return Vocabulary(
        readings=[
            Reading(spelling, spelling.title(), category, 0.9, "wordnet", f"WordNet lists it as {category}")
            for tag, category in categories.items()
            for spelling in (tag, *synonyms.get(tag, ()))
        ],
        concepts=[
            Concept(tag_term(tag), tag.title(), tuple(map(tag_term, (tag, *synonyms.get(tag, ())))), category)
            for tag, category in categories.items()
        ],
        relations=[
            Relation(
                tag_term(parent),
                tag_term(child),
                facet_of(categories[parent]),
                "induced",
                confidence,
                (parent, child) in links,
                ("They are used together",),
            )
            for parent, child, confidence in [*((*pair, confidence) for pair, confidence in links.items()), *waiting]
        ],
        merges=list(merges),
    )


def publish(photos=(), vocabulary=None):
    """Add the photos and serve them, under this vocabulary or else the one served so far."""
    add_photos(photos)
    if vocabulary is not None:
        site = SiteSettings.load()
        site.vocabulary = VOCABULARIES.new_name()
        with atomic(VOCABULARIES[site.vocabulary]) as folder:
            vocabulary.save(folder)
        site.save(update_fields=["vocabulary"])
    run_now(Run.Kind.PUBLISH)
    return current()
