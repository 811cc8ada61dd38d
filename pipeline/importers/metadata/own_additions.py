"""Telling what ClassTag added to a sidecar from what its owner wrote.

A sidecar lists each value that we added as `name=value`, so that one which has since been changed is its owner's.
Those under `classtag:copied` repeat the picture, and are never read back: the picture may have changed. Those under
`classtag:added` came from elsewhere, such as an edit, and are read back only by a library that did not write them.
"""

from collections.abc import Callable

from django.utils.crypto import salted_hmac

from pipeline.importers.metadata.packets import Element, Properties, descriptions, members, qualified, short_name

# What release 0.1.0, which kept no list, may have guessed or copied.
_UNLISTED = ("lr:hierarchicalSubject", "digiKam:TagsList", "exif:", "photoshop:DateCreated")


def library_mark() -> str:
    return salted_hmac("sidecars", "library", algorithm="sha256").hexdigest()[:16]


def remove_ours(root: Element) -> None:
    said = Properties(descriptions(root))
    if library := said.first("classtag:library"):
        ours = set(said.texts("classtag:copied"))
        if library == library_mark():
            ours.update(said.texts("classtag:added"))
        remove_values(root, lambda name, value: f"{name}={value}" in ours)
    elif root.get(qualified("x:xmptk")) == "ClassTag":
        remove_values(root, lambda name, value: name.startswith(_UNLISTED))


def remove_values(root: Element, unwanted: Callable[[str, str], bool]) -> None:
    """A list goes with its last item."""
    for node in descriptions(root):
        for tag, text in node.items():
            if tag != qualified("rdf:about") and unwanted(short_name(tag), text.strip()):
                del node.attrib[tag]
        for element in node.findall("*"):
            items = members(element)
            gone = [item for item in items if unwanted(short_name(element.tag), (item.text or "").strip())]
            for item in [element] if len(gone) == len(items) else gone:
                item.getparent().remove(item)
