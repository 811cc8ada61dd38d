"""The kinds of source."""

from enum import StrEnum


class SourceKind(StrEnum):
    JSON_LINES = "jsonl"
    TABLE = "table"
    FOLDER = "folder"
    FLICKR_EXPORT = "flickr-export"
    FLICKR_API = "flickr-api"
    YFCC = "yfcc100m"
    VOCABULARY = "vocabulary"


# Their ids are Flickr's, so an equal id is the same photo.
FLICKR_KINDS = frozenset({SourceKind.FLICKR_EXPORT, SourceKind.FLICKR_API, SourceKind.YFCC})
