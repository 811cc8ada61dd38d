"""The reason for a belief or for a failure, stored as data so that everyone can read it in their own language."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

HEADING = "heading"  # the context of the built-in labels in the catalogues


class Reason(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """An English sentence with `{named}` gaps, which is its key in the catalogues, and what goes in the gaps.

    `str()` words it in English and `pipeline.wording.worded` in the visitor's language. A string in a gap is never
    translated; a `Reason` is. Make one with `because`, `because_of_count` or `verbatim`.
    """

    sentence: str
    values: tuple[tuple[str, str | int | float | Reason], ...] = ()
    plural: str = ""  # the sentence for a `count` other than one
    context: str = ""

    def __str__(self) -> str:
        values = dict(self.values)
        return (self.plural if self.plural and values["count"] != 1 else self.sentence).format_map(values)

    def with_texts(self, change: Callable[[str], str]) -> Reason:
        """With each string in its gaps changed, however deep."""

        def changed(value: str | float | Reason) -> str | float | Reason:
            if isinstance(value, Reason):
                return value.with_texts(change)
            return change(value) if isinstance(value, str) else value

        return replace(self, values=tuple((name, changed(value)) for name, value in self.values))


def because(sentence: str, /, **values: str | float | Reason) -> Reason:
    """The sentence must be a literal, so that it is found for the catalogues. `{n:,}` and `{share:.0%}` work."""
    return Reason(sentence, tuple(values.items()))


def because_of_count(singular: str, plural: str, /, count: int, **values: str | float | Reason) -> Reason:
    return Reason(singular, (("count", count), *values.items()), plural)


def heading_label(label: str) -> Reason:
    """The English label of a built-in concept. One that the catalogues lack stays as it is."""
    return Reason(label, context=HEADING)


def verbatim(text: str) -> Reason:
    """Text that is shown as it is, such as a visitor's own words."""
    return Reason("{text}", (("text", text),))


def cause_of(fault: object) -> Reason:
    """What an error was raised with. Any other text, such as a library's message, is kept as it is."""
    given = fault.args[0] if isinstance(fault, Exception) and len(fault.args) == 1 else fault
    return given if isinstance(given, Reason) else verbatim(str(fault))


def sentences(first: Reason, *more: Reason) -> Reason:
    """Whole sentences, one after another."""
    return Reason("{first} {rest}", (("first", first), ("rest", sentences(*more)))) if more else first
