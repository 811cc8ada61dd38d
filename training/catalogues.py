"""Brings the catalogues in `pipeline/catalogues` up to date with the source, and lists what is missing.

    python -m training.catalogues

It needs none of gettext's programs.
"""

import ast
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polib
from django.utils.translation.template import templatize
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from pipeline.classify.lexicon import listed
from pipeline.core.locales import CATALOGUES, SITE_LANGUAGES
from pipeline.core.reasons import HEADING
from pipeline.knowledge.calendar import MONTHS, SEASONS
from pipeline.languages.grammar import ENGLISH
from pipeline.ontology.headings import headings
from pipeline.sight.things import things

ROOT = Path(__file__).parent.parent
PACKAGES = ("accounts", "administration", "browse", "classtag_site", "moderation", "pipeline")
TRANSLATED = [code for code in SITE_LANGUAGES if code != ENGLISH]
_CONTINENTS = ("Africa", "Antarctica", "Asia", "Europe", "North America", "Oceania", "South America")
_ARGUMENTS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop", "because"), ("text",)),
    **dict.fromkeys(("ngettext", "ngettext_lazy", "because_of_count"), ("text", "plural")),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ("context", "text")),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ("context", "text", "plural")),
}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TEMPLATE_CALL = re.compile(rf"\b(?:n?p?gettext|_)\({_STRING}(?:, {_STRING})*(?:, [\w.]+)?\)")
_GAP = re.compile(r"\{[^{}]*\}|%\(\w+\)[sd]|%%|</?\w+")


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""


@cache
def source_messages() -> list[Message]:
    found = {message for package in PACKAGES for path in (ROOT / package).rglob("*") for message in _in_file(path)}
    labels = [path.seeds[0].label for path in headings().paths]
    labels += [thing.path.seeds[0].label for thing in things().all]
    labels += [*SEASONS, *MONTHS, *_CONTINENTS, "Seasons", "Months", "Seas and remote places"]
    found |= {Message(label, context=HEADING) for label in labels}
    # The word lists are named as reasons name them.
    found |= {
        Message(kind.description.sentence) for words in listed().values() for kinds in words.values() for kind in kinds
    }
    with_plural = {(one.text, one.context) for one in found if one.plural}
    return sorted(one for one in found if one.plural or (one.text, one.context) not in with_plural)


def catalogue(code: str) -> polib.POFile:
    """An entry for each message of the source, with the translation that is on file, if any."""
    stored = {_message(entry): entry for entry in polib.pofile(str(po_file(code)))} if po_file(code).exists() else {}
    entries = polib.POFile(wrapwidth=0)
    entries.header = "Machine-translated. `python -m training.catalogues` adds new text to this file."
    entries.metadata = {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": f"nplurals=2; plural=(n {'>' if code == 'fr' else '!='} 1);",
    }
    for message in source_messages():
        forms = {"msgid_plural": message.plural, "msgstr_plural": {0: "", 1: ""}} if message.plural else {}
        entries.append(
            stored.get(message) or polib.POEntry(msgid=message.text, msgctxt=message.context or None, **forms)
        )
    return entries


def faults(entries: polib.POFile) -> Iterator[str]:
    """Missing translations, and those whose gaps or markup differ from the English."""
    for entry in entries:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        allowed = set(_GAP.findall(entry.msgid + entry.msgid_plural))
        needed = set(_GAP.findall(entry.msgid_plural or entry.msgid))
        if not all(forms):
            yield f"missing: {entry.msgid}"
        elif any(set(_GAP.findall(form)) - allowed for form in forms) or needed - set(_GAP.findall(forms[-1])):
            yield f"wrong gaps: {entry.msgid}"


def po_file(code: str) -> Path:
    return CATALOGUES / f"{code}.po"


def save(entries: polib.POFile, code: str) -> None:
    entries.save(str(po_file(code)))


def _in_file(path: Path) -> Iterator[Message]:
    if path.suffix == ".py":
        yield from _in_python(path.read_text("utf-8"))
    elif path.suffix == ".html" and "jinja2" in path.parts:
        calls = extract_from_ast(Environment().parse(path.read_text("utf-8")))
        yield from (Message(text) for _, _, text in calls if isinstance(text, str))
    elif path.suffix in (".html", ".txt") and "templates" in path.parts:
        # Django's own first step: it turns a template's marked text into calls.
        for call in _TEMPLATE_CALL.findall(templatize(path.read_text("utf-8"))):
            yield from _in_python(call)


def _in_python(source: str) -> Iterator[Message]:
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and (names := _ARGUMENTS.get(getattr(call.func, "id", ""))):
            literals = [one.value for one in call.args[: len(names)] if isinstance(one, ast.Constant)]
            if len(literals) == len(names):
                yield Message(**dict(zip(names, map(str, literals), strict=True)))


def _message(entry: polib.POEntry) -> Message:
    return Message(entry.msgid, entry.msgid_plural, entry.msgctxt or "")


def main() -> None:
    found = []
    for code in TRANSLATED:
        save(entries := catalogue(code), code)
        found += [f"{code}: {fault}" for fault in faults(entries)]
    print("\n".join(found) or f"All {len(source_messages()):,} messages are translated.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
