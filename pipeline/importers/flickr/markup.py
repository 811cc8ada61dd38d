"""Flickr's descriptions are HTML, and ours are text."""

import html
import re

_BREAK = re.compile(r"<br ?/?>|</p>", re.IGNORECASE)
_ELEMENT = re.compile(r"</?[a-zA-Z][^<>]*>")


def plain_text(markup: str | None) -> str:
    text = _ELEMENT.sub("", _BREAK.sub("\n", markup or ""))
    try:
        return html.unescape(text).strip()
    except ValueError:  # a character reference with thousands of digits
        return text.strip()
