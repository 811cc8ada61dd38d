"""The kinds of source."""

from enum import StrEnum


class Kind(StrEnum):
    JSON_LINES = "jsonl"
    TABLE = "table"
    FOLDER = "folder"
    FLICKR_EXPORT = "flickr-export"
    FLICKR_API = "flickr-api"
    YFCC = "yfcc100m"
    VOCABULARY = "vocabulary"


# Their ids are Flickr's, so an equal id is the same photo.
FLICKR_KINDS = frozenset({Kind.FLICKR_EXPORT, Kind.FLICKR_API, Kind.YFCC})
