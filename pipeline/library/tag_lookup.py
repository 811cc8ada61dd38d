"""Answers for any tags: what the library learned of those that it has, and a reading of the words of the others."""

from collections.abc import Sequence

from msgspec.structs import replace

from pipeline.core.categories import Method
from pipeline.core.reasons import because
from pipeline.core.terms import normalise, tag_term
from pipeline.core.vocabulary import Reading, Vocabulary
from pipeline.library.serving import Served, current
from pipeline.library.stores import tag_model


def read_tags(texts: Sequence[str], method: Method | None) -> list[Reading]:
    """Naming a method sets the library and its decisions aside."""
    served = current()
    readings = {text: reading for text in texts if not method and (reading := _learned(served, normalise(text)))}
    if new := [text for text in texts if text not in readings]:
        from pipeline.classify.tags import classify_texts

        chosen = method or Vocabulary.load_part(served.vocabulary, "method")
        readings |= zip(new, classify_texts(new, tag_model(served.site.tag_model), chosen), strict=True)
    return [readings[text] for text in texts]


def _learned(served: Served, tag: str) -> Reading | None:
    """A tag that was imported after the last training has no reading yet."""
    catalogue = served.tree.catalogue(admin=True)
    concept, own = catalogue.concept(tag_term(tag)), catalogue.reading(tag_term(tag))
    if concept and catalogue.category_is_decided(concept.id):
        decided = {"category": concept.category, "confidence": 1.0, "source": "decision", "guess": None}
        return replace(
            own or Reading(tag, tag), tag=tag, label=concept.label, reason=because("A moderator decided so."), **decided
        )
    if concept is None or own is None or not own.reason:
        return None
    main = catalogue.reading(concept.id) or own
    if own.category != concept.category == main.category:
        reason = because("It means the same as “{tag}”. {reason}", tag=main.tag, reason=main.reason)
        return replace(main, tag=tag, label=concept.label, reason=reason)
    return replace(own, tag=tag, label=concept.label)
