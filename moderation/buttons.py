"""The buttons under a card, and their keys."""

from typing import NamedTuple

from moderation.cards import Card
from moderation.questions import Verdict
from pipeline.core.categories import Category
from pipeline.index.doubts import QuestionKind


class Button(NamedTuple):
    field: str
    value: str
    keys: str  # the first is shown
    label: str
    hint: str


CATEGORIES = [
    Button("category", category, key, category.title(), hint)
    for category, key, hint in (
        (Category.LOCATION, "l", "a named place"),
        (Category.TIME, "t", "date, season"),
        (Category.ACT, "e", "event, activity"),
        (Category.ANIMAL, "a", "heron, dog"),
        (Category.PLANT, "p", "oak, flower"),
        (Category.FOOD, "f", "or drink"),
        (Category.OBJECT, "o", "lake, rock"),
        (Category.ARTIFACT, "m", "made by people"),
        (Category.PERSON, "h", "name, role"),
        (Category.GROUP, "g", "team, company"),
        (Category.SUBSTANCE, "b", "sand, steel"),
        (Category.PHENOMENON, "w", "weather, light"),
        (Category.OTHER, "x", "colour, mood"),
        (Category.NOISE, "n", "award, app"),
    )
]
_VERDICTS = {
    QuestionKind.RELATION: [
        Button("verdict", Verdict.CORRECT, "c 1", "Correct", "approve"),
        Button("verdict", Verdict.INVERTED, "i 2", "Inverted", "flip"),
        Button("verdict", Verdict.SYNONYM, "s 3", "Synonym", "merge"),
        Button("verdict", Verdict.RELATED, "r 4", "Related", "reject"),
        Button("verdict", Verdict.NOISE, "n 5", "Noise", "reject"),
        Button("verdict", Verdict.HIDE, "h", "Hide", "a useless tag"),
    ],
    # The keys that mean yes and no on a relation do so on the other kinds too.
    QuestionKind.REPORT: [
        Button("verdict", Verdict.FIXED, "c 1", "Fixed", "close"),
        Button("verdict", Verdict.DISMISSED, "n r 4 5", "Not a mistake", "dismiss"),
    ],
}


def buttons_for(card: Card) -> list[Button]:
    if card.category:
        return [Button("category", card.category, "c 1", "Correct", card.category), *CATEGORIES]
    if card.other and card.question.kind == QuestionKind.MERGE:
        return [
            Button("verdict", Verdict.MERGE, "c s 1 3", "The same", f"call it {card.other.concept.label}"),
            Button("verdict", Verdict.INVERTED, "i 2", "The same", f"call it {card.subject.concept.label}"),
            Button("verdict", Verdict.SPLIT, "n r 4 5", "Different", "keep them apart"),
        ]
    return _VERDICTS[card.question.kind]
