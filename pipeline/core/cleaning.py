"""Making users' text fit to store and to print, without changing what it says."""

import re

from pipeline.core.terms import tidy

# Databases refuse NUL and lone surrogates, XML refuses the other controls, and a terminal would obey them.
_UNFIT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    return text if text.isprintable() else _SURROGATE.sub("\ufffd", _UNFIT.sub("", text))


def one_line(text: str) -> str:
    return tidy(storable(tidy(text)))
