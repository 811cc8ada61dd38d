"""Which field a column's header names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.core.text import squash

# Each field's usual names, best first. Those after a bar count only where the table has none of the others.
_NAMES = {
    "id": "id photoid imageid pictureid assetid mediaid flickrid uid uuid identifier key reference ref number no nr "
    "objectid guid recordid itemid accessionnumber inventorynumber inventarnummer signatur "
    "objectnumber bildnummer cote",
    "parent": "parentid",
    "tags": "tags tag keywords keyword taglist usertags hashtags xpkeywords keywordtags schlagwörter schlagworte "
    "stichwörter stichworte motsclés etiquetas palabrasclave trefwoorden parolechiave palavraschave słowakluczowe tagi "
    "klíčováslova štítky теги ключевыеслова タグ キーワード 标签 关键词 "
    "subject subjects subjectterms subjectheadings topicalsubject subjectname sujets materias "
    "| topic topics labels categories category",
    "hierarchy": "hierarchy hierarchicalsubject",
    "places": "sublocation city provincestate country spatial stadt ort land ville pays ciudad país "
    "subjectgeographic geographicsubject geographiclocation aufnahmeort lieu lugar "
    "| location locationname place placename state county coverage",
    "owner": "ownername owner photographer author creator artist username user byline credit by fotograf urheber "
    "auteur photographe autor fotógrafo creatorname artistname authorname "
    "photographername photographerusername artistdisplayname userlogin fotografin "
    "| ownerid userid userguid ownerguid maker",
    "title": "title headline objectname titel titre título titolo tytuł název название タイトル 标题 | name",
    "description": "description caption captionabstract desc beschreibung légende descripción opis popis описание "
    "| abstract body summary notes note comment comments",
    "taken": "taken datetaken takendate takenat takenon datetimeoriginal dateoriginal originaldate capturedate "
    "datecaptured capturetime captured shotdate photodate dateofphoto aufnahmedatum dateoforiginal observedon "
    "eventdate datedeprisedevue date datetime datum datierung fecha data "
    "дата 日付 日期 when year jahr année año "
    "| datecreated createdate creationdate createddate created createdat timestamp dateissued",
    "month": "month monat",
    "day": "day",
    "time": "timetaken time uhrzeit",
    "time_zone": "timezone offsettimeoriginal",
    "uploaded": "uploaded dateuploaded uploaddate dateupload uploadedat dateposted posted publishdate dateadded added "
    "dateaccessioned",
    "lat": "lat latitude gpslatitude gpslat decimallatitude breite breitengrad latitud",
    "lon": "lon lng long longitude gpslongitude gpslon gpslng gpslong decimallongitude länge längengrad longitud",
    "lat_side": "gpslatituderef",
    "lon_side": "gpslongituderef",
    "position": "gpsposition gps coordinates coords latlon latlng latlong position geolocation",
    "license": "license licence licensename usageterms lizenz licencia rights | rightsstatement",
    "url": "imageurl photoimageurl pictureurl imgurl url photourl downloadurl src objectlocation thumbnailurl",
    "page_url": "pageurl photopage page link permalink weburl sourceurl referenceurl posturl",
    "path": "path filepath sourcefile file filename imagepath imagefile photofile image photo picture datei dateiname "
    "fichier archivo",
    "private": "private isprivate hidden ishidden hide restricted confidential privat privé privado privato privacy "
    "visibility",
    "public": "public ispublic öffentlich | published visible",
    "albums": "albums album",
    "folders": "folders",
    "file_name": "",
    "people": "people persons personinimage regionname faces personen",
    "rating": "rating stars bewertung",
    "favourite": "favourite favorite favorited isfavorite isfavourite",
    "camera": "camera cameramodel cameramodelname kamera",
    "lens": "lens lensmodel objektiv",
    "classtag_source": "classtagsource",
}
TABLE_FIELDS = tuple(_NAMES)
# Words that say what a table is about, or which standard its headers follow.
_PREFIXES = frozenset(
    "photo photos photograph image img picture post item object asset media record work resource file "  # noqa: SIM905
    "dc dcterms dct dublin core mods exif iptc xmp flickr field metadata".split()
)
# Words that may stand before the names of some fields only: `location_city` is a city, but `location_id` no id.
_PLACE_FIELDS = ("lat", "lon", "position", "places")
_GROUPS = {"contributor": ("owner",), **dict.fromkeys(("coverage", "location", "geo"), _PLACE_FIELDS)}
# A note in brackets, and a group, as in `XMP-dc:Subject`.
_DECORATION = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|^(?!(?i:subject|date)).*: ?(?=\w)")
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*|\d+")
# A numbered column, a language, a search engine's type, or a thesaurus.
_SUFFIX = re.compile(r"\d+|en|de|fr|es|[st]s?i?m?|tesim|lcsh|tgm|aat|fast|local|topic(al)?|other")
_MAX_NAME = 80


class ColumnMeaning(NamedTuple):
    weak: bool
    rank: int
    field: str


_MEANINGS = {
    squash(name): ColumnMeaning(bool(tier), rank, field)
    for field, names in _NAMES.items()
    for tier, group in enumerate(names.split("|"))
    for rank, name in enumerate(group.split())
}


def meanings(header: Sequence[str]) -> list[ColumnMeaning | None]:
    """A header may have a prefix that tells nothing: a usual one, or one that half of the headers share."""
    texts = (unicodedata.normalize("NFC", cell[:_MAX_NAME]) for cell in header)
    names = [[squash(word) for word in _WORD.findall(_DECORATION.sub("", text))] for text in texts]
    firsts = Counter(words[0] for words in names if len(words) > 1)
    prefixes = _PREFIXES | {word for word, count in firsts.items() if count > 1 and 2 * count >= len(header)}
    return [_meaning(words, prefixes) for words in names]


def _meaning(words: list[str], prefixes: frozenset[str]) -> ColumnMeaning | None:
    if not words:
        return None
    if found := _MEANINGS.get("".join(words)):
        return found
    found = _meaning(words[1:], prefixes) if words[0] in prefixes or words[0] in _GROUPS else None
    if found and words[0] not in prefixes and found.field not in _GROUPS[words[0]]:
        found = None
    found = found or (_meaning(words[:-1], prefixes) if _SUFFIX.fullmatch(words[-1]) else None)
    # The time of a file or of a record is not the photo's.
    if found and found.field in ("taken", "time") and words[0] in ("file", "record", "metadata"):
        return None
    return found and found._replace(rank=found.rank + 100)
