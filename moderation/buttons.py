"""The buttons under a card, and their keys. On every card `C` means yes and `N` means no."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from moderation.cards import Card
from moderation.context import Context
from moderation.edits import may_categorise
from moderation.names import NAMES
from moderation.verdicts import Verdict
from pipeline.core.categories import Category
from pipeline.core.questions import QuestionKind
from pipeline.core.reasons import because_of_count
from pipeline.wording import worded


class Button(NamedTuple):
    field: str
    value: str
    keys: str  # the first is shown
    label: str
    hint: str


def category_buttons() -> list[Button]:
    return [
        Button("category", category, key, worded(NAMES[category]).capitalize(), hint)
        for category, key, hint in (
            (Category.LOCATION, "l", _("a named place")),
            (Category.TIME, "t", _("date, season")),
            (Category.ACT, "e", _("event, activity")),
            (Category.ANIMAL, "a", _("heron, dog")),
            (Category.PLANT, "p", _("oak, flower")),
            (Category.FOOD, "f", _("or drink")),
            (Category.OBJECT, "o", _("lake, rock")),
            (Category.ARTIFACT, "m", _("made by people")),
            (Category.PERSON, "h", _("name, role")),
            (Category.GROUP, "g", _("team, company")),
            (Category.SUBSTANCE, "b", _("sand, steel")),
            (Category.PHENOMENON, "w", _("weather, light")),
            (Category.OTHER, "x", _("colour, mood")),
            (Category.NOISE, "j", _("junk: award, app")),
        )
    ]


def buttons_for(context: Context, card: Card) -> list[Button]:
    if card.category:
        buttons = [Button("category", card.category, "c 1", _("Correct"), worded(NAMES[card.category]))]
        concept = card.subject.concept
        return [one for one in buttons + category_buttons() if may_categorise(context, concept, Category(one.value))]
    return [Button("verdict", *button) for button in _verdict_buttons(card) if button[0] in card.verdicts]


def _verdict_buttons(card: Card) -> list[tuple[Verdict, str, str, str]]:
    subject, other = card.subject, card.other or card.subject
    match card.question.kind:
        case QuestionKind.RELATION:
            return [
                (Verdict.CORRECT, "c 1", _("Correct"), _("approve")),
                (Verdict.INVERTED, "i 2", _("Inverted"), _moves(other.photos)),
                (Verdict.SYNONYM, "s 3", _("Synonym"), _("merge them")),
                (Verdict.RELATED, "r 4", _("Related"), _("reject")),
                (Verdict.NOISE, "n 5", _("Noise"), _("reject")),
                (Verdict.HIDE, "h", _("Hide"), _("a useless tag")),
            ]
        case QuestionKind.MERGE:
            kept, turned = (_("call it {label}").format(label=side.concept.label) for side in (other, subject))
            return [
                (Verdict.MERGE, "c s 1 3", _("The same"), kept),
                (Verdict.INVERTED, "i 2", _("The same"), f"{turned}; {_moves(other.photos)}"),
                (Verdict.SPLIT, "n r 4 5", _("Different"), _("keep them apart")),
            ]
        case QuestionKind.SENSE:
            every = because_of_count("take out the {count:,} photo", "take out all {count:,}", count=card.affected)
            return [
                (Verdict.CHECKED, "c 1", _("Save"), _("the unmarked ones belong")),
                (Verdict.UNFILE, "n 5", _("None belongs"), worded(every)),
            ]
    return [
        (Verdict.FIXED, "c 1", _("Fixed"), _("close the report")),
        (Verdict.DISMISSED, "n r 4 5", _("Not a mistake"), _("dismiss the report")),
    ]


def _moves(photos: int) -> str:
    return worded(because_of_count("moves {count:,} photo", "moves {count:,} photos", count=photos))
