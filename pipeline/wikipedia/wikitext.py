"""The links, categories and templates of a page, found in time linear in its length."""

import html
import re
from collections.abc import Iterable

from msgspec import Struct

ARTICLE, TEMPLATE, CATEGORY = 0, 10, 14
ELSEWHERE = -100  # another project, or another language's wiki

# The English names are valid on every wiki.
_TALKED_ABOUT = {"user": 2, "project": 4, "wikipedia": 4, "file": 6, "image": 6, "mediawiki": 8, "help": 12}
_NAMESPACES = {"media": -2, "special": -1, "talk": 1, "wp": 4, "template": TEMPLATE, "category": CATEGORY}
_NAMESPACES |= _TALKED_ABOUT | {f"{name} talk": number + 1 for name, number in _TALKED_ABOUT.items()}
_PROJECTS = re.compile(r"[bcdmnqsvw]|mw|meta|commons|species|voy|doi|wikt(?:ionary)?|wiki[a-z]{4,8}")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")

_OPAQUE = re.compile(r"<(?:!--|(nowiki|pre|math|source|syntaxhighlight|timeline|score)\b[^<>]*+(?<!/)>)", re.I)
_NOT_TRANSCLUDED = re.compile(r"<noinclude>.*?(?:</noinclude>|\Z)", re.S)
# A file's caption may hold links: they are found, and the file's own link, which nothing needs, is not.
_LINK = re.compile(r"\[\[([^\[\]{}|<>\n]++)(?:\|([^\[\]]*+))?\]\]([a-zß-öø-ÿа-я]*)")
_TEMPLATE = re.compile(r"\{\{(?<!\{\{\{)([^{}|\[\]<>]++)(?=[|}])")
_REDIRECT = re.compile(r"\s*+#redirect[\s:]*+\[\[([^\[\]|]++)", re.I)

Link = tuple[str, str, str]
"""As written: `[[target|label]]trail`."""


class Site(Struct, frozen=True):
    language: str
    namespaces: dict[str, int]  # by lower-case local name

    def split(self, name: str) -> tuple[int, str]:
        """The namespace and the title that a name stands for."""
        prefix, colon, rest = name.lstrip(": ").partition(":")
        if colon:
            written = prefix.replace("_", " ").strip()
            namespace = self.namespaces.get(written.lower(), _NAMESPACES.get(written.lower()))
            if namespace is not None:
                return namespace, title_of(rest)
            if _LANGUAGE.fullmatch(written) or _PROJECTS.fullmatch(written.lower()):
                return ELSEWHERE, title_of(rest)
        return ARTICLE, title_of(prefix + colon + rest)


class Markup(Struct, gc=False):
    links: list[Link]  # to articles, in order
    categories: list[str]
    templates: list[str]
    translations: dict[str, str]  # interlanguage links: the title in each language


def title_of(name: str) -> str:
    if "&" in name:
        name = html.unescape(name)
    name = " ".join(name.partition("#")[0].replace("_", " ").split())
    return name[:1].upper() + name[1:]


def anchor_of(link: Link) -> str:
    """The text that a reader sees."""
    target, label, trail = link
    text = (label or target.lstrip(":")).replace("'''", "").replace("''", "") + trail
    return html.unescape(text) if "&" in text else text


def redirect_of(text: str) -> str:
    match = _REDIRECT.match(text)
    return match[1] if match else ""


def transcluded(text: str) -> str:
    """The part of a template that other pages receive."""
    return _NOT_TRANSCLUDED.sub("", text)


def parse(text: str, site: Site) -> Markup:
    text = _without_opaque(text)
    markup = Markup([], [], _templates(set(_TEMPLATE.findall(text)), site), {})
    for link in _LINK.findall(text):
        target = link[0]
        if ":" not in target:
            markup.links.append(link)
            continue
        namespace, title = site.split(target)
        prefix = target.partition(":")[0].strip()  # empty in `[[:Category:X]]`, which is a mere link
        if namespace == ARTICLE:
            markup.links.append((title, link[1] or target.lstrip(":"), link[2]))
        elif namespace == CATEGORY and prefix and title:
            markup.categories.append(title)
        elif namespace == ELSEWHERE and title and _LANGUAGE.fullmatch(prefix) and not _PROJECTS.fullmatch(prefix):
            markup.translations[prefix] = title
    return markup


def _templates(names: Iterable[str], site: Site) -> list[str]:
    """With a colon it is a parser function, such as `#if:` or `DEFAULTSORT:`, unless it names the namespace."""
    split = (site.split(name) if ":" in name else (TEMPLATE, title_of(name)) for name in names)
    return sorted({title for namespace, title in split if namespace == TEMPLATE and title})


def _without_opaque(text: str) -> str:
    """Drop comments, and the tags inside which brackets mean nothing."""
    kept, done, at = [], 0, 0
    unclosed = set()  # looking again for each of these would take quadratic time
    while opening := _OPAQUE.search(text, at):
        at = opening.end()
        closer = f"</{opening[1].lower()}\\s*>" if opening[1] else r"-->|\Z"
        closing = None if closer in unclosed else re.compile(closer, re.I).search(text, at)
        if closing is None:
            unclosed.add(closer)
            continue
        kept += [text[done : opening.start()], "<>" if opening[1] else ""]
        done = at = closing.end()
    return "".join([*kept, text[done:]])
