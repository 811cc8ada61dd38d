"""What a concept is called in each language."""

from collections.abc import Sequence

from pipeline.core.terms import english_of
from pipeline.core.text import capitalised
from pipeline.index.concepts import Concepts
from pipeline.index.names import Names
from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array
from pipeline.languages.grammar import ENGLISH
from pipeline.languages.seed_labels import seed_label

USUAL = 0.25  # a name that has less of the use of a concept's commonest is a foreigner's, or a slip


def local_label(concepts: Concepts, concept: int, terms: Sequence[int], carried: Array, code: str) -> str:
    """Empty if it has none. `terms` are those that the audience knows. A moderator's label holds in every language."""
    if concepts.named_by(concept) is not None:
        return ""
    texts = [concepts.term(term) for term in terms]
    if concepts.seeded(concept):
        label = concepts.label(concept)
        if code == ENGLISH:
            return label
        if found := next(filter(None, (seed_label(text, label, code) for text in texts)), ""):
            return found
    if not concepts.snapshot.languages:
        return ""
    if code == ENGLISH and (english := next(filter(None, map(english_of, texts)), "")):
        return capitalised(english)
    used = sorted(
        (term for term, text in zip(terms, texts, strict=True) if text.startswith("tag:")),
        key=lambda term: -carried[term],
    )
    for term in used:
        reading = concepts.reading(term)
        if reading and (reading.language or ("" if reading.english else ENGLISH)) == code:
            return reading.label if not reading.named or carried[term] >= USUAL * carried[used[0]] else ""
    return ""


def local_names(snapshot: Snapshot, code: str) -> Names:
    """The headings' and places' labels in a language, each leading to its term."""
    named = []
    for concept in snapshot.seeded.nonzero()[0].tolist():
        label = snapshot.labels.text(concept)
        for term in () if label[-1:].isdigit() else range(*snapshot.first_term[concept : concept + 2]):
            if not snapshot.of_tag[term] and (local := seed_label(snapshot.terms.texts.text(term), label, code)):
                named.append((local, term))
    return Names.of(named)
