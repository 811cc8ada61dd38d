"""The keywords, hierarchies and people in XMP, which each program keeps in fields of its own."""

from collections.abc import Iterator
from contextlib import suppress

from pipeline.core.cleaning import one_line
from pipeline.core.keyword_paths import OUR_ROOT
from pipeline.importers.metadata.fields import split_keywords
from pipeline.importers.metadata.packets import Element, Properties, parsed
from pipeline.importers.report import BadRecord

# Each field has its own separator, so `AC/DC` is one step in Lightroom's and two in digiKam's.
_LISTS = {
    "lr:hierarchicalSubject": "|",
    "mediapro:CatalogSets": "|",
    "expressionmedia:CatalogSets": "|",
    "acdsee:keywords": "|",
    "digiKam:TagsList": "/",
    "MicrosoftPhoto:LastKeywordXMP": "/",
}
_BOOKKEEPING = ("darktable", "_Digikam_Internal_Tags_")


def read_keywords(properties: Properties) -> tuple[list[str], list[list[str]]]:
    """The plain keywords and the paths, less those that programs keep for themselves."""
    keywords = _plain(properties)
    paths = _paths(properties, set(keywords))
    ours = [path for path in paths if path[0] == OUR_ROOT and len(path) > 1]
    internal = [path for path in paths if path[0] in _BOOKKEEPING and len(path) > 1]
    copies = {step for path in internal for step in path}
    # Bridge can write whole paths among the plain keywords too.
    copies |= {"|".join(path) for path in paths if len(path) > 1}
    copies |= _flattened(ours, set(keywords)) - set(properties.texts("classtag:keywords"))
    return [one for one in keywords if one not in copies], [path for path in paths if path not in ours + internal]


def read_people(properties: Properties) -> list[str]:
    regions = [
        (region.first(f"{prefix}:Type"), region.first(f"{prefix}:Name"))
        for prefix in ("mwg-rs", "acdsee-rs")
        for region in properties.structures(f"{prefix}:Regions", f"{prefix}:RegionList")
    ]
    names = [name for kind, name in regions if kind.lower() in ("face", "")]
    names += [one.first("MPReg:PersonDisplayName") for one in properties.structures("MP:RegionInfo", "MPRI:Regions")]
    names += [one.first("Iptc4xmpExt:PersonName") for one in properties.structures("Iptc4xmpExt:PersonInImageWDetails")]
    names += properties.texts("Iptc4xmpExt:PersonInImage", "mediapro:People", "expressionmedia:People")
    return [name for name in map(one_line, names) if name]


def _plain(properties: Properties) -> list[str]:
    """`exiftool -Keywords=` writes PDF's field where there is no IPTC, and scripts put a whole list in one item."""
    keywords = properties.texts("dc:subject")
    if len(keywords) == 1 and keywords[0].count(";") > 1:
        return split_keywords(keywords[0])
    return keywords or [
        one for text in properties.texts("pdf:Keywords", "xmp:Keywords") for one in split_keywords(text)
    ]


def _flattened(paths: list[list[str]], keywords: set[str]) -> set[str]:
    """On saving, programs copy to the plain keywords every step of every path, or every last step, or whole paths."""
    steps, ends = {step for path in paths for step in path}, {path[-1] for path in paths}
    copies = steps if OUR_ROOT in keywords else ends if ends <= keywords else set()
    return copies | {separator.join(path) for path in paths for separator in "|/"}


def _paths(properties: Properties, keywords: set[str]) -> list[list[str]]:
    """Programs write a path to several fields. Its first reading stands, as does a slash in a plain keyword."""
    found = [*_categories(properties), *_keyword_tree(properties, "mwg-kw:Keywords", "mwg-kw:Hierarchy")]
    for name, separator in _LISTS.items():
        for item in properties.texts(name):
            steps = item.split(separator)
            if not (separator == "/" and item in keywords and steps[-1].strip() not in keywords):
                found.append(steps)
    paths: dict[str, list[str]] = {}
    for path in found:
        if steps := [step for step in map(one_line, path) if step]:
            paths.setdefault("/".join(steps), steps)
    return list(paths.values())


def _categories(properties: Properties) -> Iterator[list[str]]:
    """ACDSee's tree is a document of its own, written as text."""
    for text in properties.texts("acdsee:categories"):
        with suppress(BadRecord):
            for category in parsed(text.encode()).iter("Category"):
                if category.get("Assigned") == "1":
                    yield _names([*reversed(list(category.iterancestors("Category"))), category])


def _names(categories: list[Element]) -> list[str]:
    return [category.text or "" for category in categories]


def _keyword_tree(properties: Properties, *names: str) -> Iterator[list[str]]:
    """The Metadata Working Group's tree, in which a keyword applies if it is a leaf or says so."""
    for node in properties.structures(*names):
        keyword, below = node.first("mwg-kw:Keyword"), list(_keyword_tree(node, "mwg-kw:Children"))
        if node.first("mwg-kw:Applied").lower() == "true" or not (below or node.first("mwg-kw:Applied")):
            yield [keyword]
        yield from ([keyword, *path] for path in below)
