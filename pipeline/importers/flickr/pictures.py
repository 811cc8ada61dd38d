"""Recognising a Flickr export's pictures, whichever part arrives first."""

import os
import re
from collections.abc import Collection

from pipeline.core.statements import Basis
from pipeline.models import StatementRow

# `title_ID_o.jpg`, or `ID_secret_o.jpg` if there is no title. A title may look like an id, so the last is tried first.
_LAST_ID = re.compile(r"(?:^|_)(\d{5,12})(?:_o)?\.\w+$")
_FIRST_ID = re.compile(r"^(\d{5,12})_")
# Flickr's name for the parts of an export that hold the pictures.
PICTURE_PART = "data-download"


def ids_in(name: str) -> list[str]:
    return [match[1] for pattern in (_LAST_ID, _FIRST_ID) if (match := pattern.search(name))]


def awaits_record(path: str, exported: Collection[str]) -> bool:
    """Only the data part says which of an export's pictures are public. `exported` are ids known to be in it."""
    if f"{os.sep}{PICTURE_PART}-" in path:
        return True
    return bool(exported) and any(key in exported for key in ids_in(path.rpartition(os.sep)[2]))


def photos_picturing(ids: Collection[str]) -> list[int]:
    """The photos of the pictures that have one of these ids in their names."""
    files = StatementRow.objects.filter(basis__gt=Basis.RECORD).values_list("photo", "key").iterator()
    return [photo for photo, key in files if any(one in ids for one in ids_in(key.rpartition(os.sep)[2]))]
