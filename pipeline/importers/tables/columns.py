"""Recognising a table's header."""

import re
import unicodedata
from collections.abc import Sequence

# Each field's usual names, best first, in lower case and without spaces or punctuation.
_NAMES = {
    "id": "id photoid imageid pictureid assetid mediaid flickrid uid uuid identifier key reference ref number no nr",
    "tags": "tags tag keywords keyword taglist usertags phototags subject subjects labels categories category hashtags "
    "hierarchicalsubject xpkeywords schlagwörter schlagworte stichwörter motsclés etiquetas palabrasclave trefwoorden",
    "owner": "owner ownername photographer author creator artist username user byline credit by ownerid userid "
    "fotograf auteur autor",
    "title": "title phototitle headline objectname name titel titre título titolo",
    "description": "description caption captionabstract imagedescription desc notes note comment comments beschreibung",
    "taken": "taken datetaken takendate takenat takenon datetimeoriginal capturedate datecaptured capturetime captured "
    "shotdate photodate datecreated createdate creationdate date datetime created createdat timestamp when year "
    "aufnahmedatum datum fecha",
    "time": "timetaken time",
    "uploaded": "uploaded dateuploaded uploaddate dateupload uploadedat dateposted posted dateadded added",
    "lat": "lat latitude gpslatitude gpslat breite breitengrad latitud",
    "lon": "lon lng long longitude gpslongitude gpslon gpslng gpslong länge längengrad longitud",
    "position": "gpsposition gps coordinates coords latlon latlng latlong position",
    "license": "license licence licensename rights usageterms lizenz",
    "url": "url imageurl photourl pictureurl imgurl downloadurl src thumbnailurl",
    "page_url": "pageurl photopage page link permalink weburl sourceurl",
    "path": "path filepath sourcefile file filename imagepath imagefile photofile image photo picture datei dateiname "
    "fichier archivo",
    "private": "private isprivate hidden privat privacy visibility",
    "public": "public ispublic",
    "classtag_source": "classtagsource",
}
_FIELDS = {name: (rank, field) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
# Notes in brackets, a group as in `XMP-dc:Subject`, and punctuation.
_DECORATION = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|^[\w-]*:(?=\w)|[\W_]")
_MAX_NAME = 80
_WEAK_TAGS = ("subject", "subjects", "labels", "categories", "category", "hierarchicalsubject")

Columns = dict[str, list[int]]
"""The columns of each field that was recognised, best first."""


def recognise(header: Sequence[str]) -> Columns:
    found = []
    for column, cell in enumerate(header):
        name = _DECORATION.sub("", unicodedata.normalize("NFC", cell[:_MAX_NAME]).lower())
        if re.fullmatch(r"(tag|keyword)s?\d+", name):
            name = "tags"
        if name in _FIELDS:
            found.append((*_FIELDS[name], column, name))
    columns: Columns = {}
    for _, field, column, name in sorted(found):
        # Beside real keywords, a `category` or `subject` is something else.
        if not (name in _WEAK_TAGS and field in columns):
            columns.setdefault(field, []).append(column)
    return columns


def score(columns: Columns) -> int:
    """How much a row looks like a header; 0 if it cannot be one."""
    return len(columns) if "tags" in columns else 0
