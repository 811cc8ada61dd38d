"""The filter panels beside the photos, and which of their branches a URL holds open or searches."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from rest_framework.fields import CharField

from browse.query.addresses import Pairs
from browse.query.attribute_values import ICONS, TITLES
from browse.query.parameters import LONGEST_SEARCH, Parameters, ParsedText, repeatable
from browse.results.branches import is_catch_all
from browse.results.facets import Branch, Facets, Panel, Value
from browse.results.trail import Step, Widening
from browse.visit import Visit
from pipeline.index.attributes import Attribute

# A branch shows the first of these numbers of children, and the next at each press of "More".
WIDTHS = (7, 30, 150, 750)
_MOST_OPEN = 30


def _titled(*attributes: Attribute) -> dict[Panel, tuple[Any, str]]:
    return {Panel(attribute.value): (TITLES[attribute], ICONS[attribute]) for attribute in attributes}


_PANELS = {
    Panel.WHAT: (_("What"), "what"),
    Panel.WHERE: (_("Where"), "where"),
    Panel.WHEN: (_("When"), "when"),
    **_titled(Attribute.ALBUM, Attribute.FOLDER, Attribute.PERSON, Attribute.RATING, Attribute.FAVOURITE),
    Panel.TAGS: (_("More tags"), "tag"),
    **_titled(Attribute.CAMERA, Attribute.LENS, Attribute.OWNER, Attribute.LICENSE),
    Panel.MISSING: (_("Missing"), "minus"),
}
_CLOSED_AT_FIRST = {(panel, ""): 0 for panel in (Panel.CAMERA, Panel.LENS, Panel.OWNER, Panel.LICENSE)}

Place = tuple[Panel, str]


def _read_place(text: str) -> Place:
    """`what:tag:bird` is the branch below that term, and `what:` the roots."""
    panel, _, term = text.partition(":")
    if panel not in list(Panel):
        raise ValueError(f"Name one of the panels: {', '.join(Panel)}.")
    return Panel(panel), term


def _read_opening(text: str) -> tuple[Place, int]:
    width, _, place = text.partition(":")
    if width not in map(str, (0, *WIDTHS)):
        raise ValueError(f"Start with 0 to close a branch, or a width: {', '.join(map(str, WIDTHS))}.")
    return _read_place(place), int(width)


class SidebarParameters(Parameters):
    open = repeatable(ParsedText(_read_opening), "`WIDTH:PANEL:TERM`")
    within = repeatable(ParsedText(_read_place), "The branch that each `find` looks in.")
    find = repeatable(CharField(allow_blank=True, max_length=LONGEST_SEARCH), "The start of a name.")


class SidebarBranch(Struct):
    """One branch. `toggle` and `wider` are values of `open`."""

    id: str
    place: str
    label: str
    rows: list[Row]
    is_open: bool
    toggle: str
    wider: str | None
    searchable: bool
    search: str


class Row(NamedTuple):
    value: Value
    others: int  # the photos that excluding it leaves
    below: SidebarBranch | None
    widening: Widening | None  # if it is above a selected concept, choosing it widens that step


@dataclass(frozen=True)
class Section:
    icon: str
    level: SidebarBranch


class Sidebar:
    def __init__(self, visit: Visit, steps: list[Step], given: Mapping[str, Any]) -> None:
        self._visit = visit
        # Each press of a button adds one more `open` to those before, and the latest outranks them.
        self._opened: dict[Place, int] = dict(list(dict(given.get("open", ())).items())[-_MOST_OPEN:])
        searches = zip(given.get("within", ()), given.get("find", ()), strict=False)
        self._searches: dict[Place, str] = {place: text for place, text in searches if text}
        self._widths = _CLOSED_AT_FIRST | self._opened
        self._facets = Facets(visit, WIDTHS[0], self._widths, home_only=True)
        self._widenings = {wider.term: wider for step in steps for wider in step.wider}

    def sections(self) -> list[Section]:
        found = []
        for panel, (title, icon) in _PANELS.items():
            is_open = self._widths.get((panel, "")) != 0
            branch = self._facets.branch(panel)
            if branch.values or (not is_open and self._has_values(panel)):
                found.append(Section(icon, self._level((panel, ""), str(title), branch)))
        return found

    def _has_values(self, panel: Panel) -> bool:
        if panel.attribute:
            return self._visit.selection.has_values(panel.attribute)
        return bool(Facets(self._visit, 1).branch(panel).values)

    def hidden_fields(self) -> Pairs:
        return self._visit.query.pairs() + self._openings()

    def _openings(self) -> Pairs:
        return [("open", f"{width}:{panel}:{term}") for (panel, term), width in self._opened.items()]

    def pairs(self) -> Pairs:
        """The URL parameters that bring this state back."""
        searches = self._searches.items()
        found = [pair for (panel, term), text in searches for pair in (("within", f"{panel}:{term}"), ("find", text))]
        return self._openings() + found

    def _level(self, place: Place, label: str, branch: Branch) -> SidebarBranch:
        panel, term = place
        written, is_open, width = f"{panel}:{term}", bool(branch.values), self._widths.get(place, WIDTHS[0])
        searchable = is_open and width > WIDTHS[0] and panel != Panel.RATING
        if search := self._searches.get(place, "") if searchable else "":
            branch = self._facets.branch(panel, term, search)
        wider = next((f"{more}:{written}" for more in WIDTHS if more > width and branch.more), None)
        values = sorted(branch.values, key=lambda value: is_catch_all(value.term or "") and not value.children)
        return SidebarBranch(
            id=f"b{zlib.crc32(written.encode()):x}",
            place=written,
            label=label,
            rows=[self._row(panel, value, nested=not search) for value in values],
            is_open=is_open,
            toggle=f"{0 if is_open else WIDTHS[0]}:{written}",
            wider=wider,
            searchable=searchable,
            search=search,
        )

    def _row(self, panel: Panel, value: Value, *, nested: bool) -> Row:
        term = value.term or ""
        below = Branch(value.children, value.more)
        level = self._level((panel, term), value.label, below) if value.expandable and nested else None
        widening = None if value.selected else self._widenings.get(term)
        return Row(value, self._visit.selection.count - value.count, level, widening)
