"""What an import is asked to do."""

from typing import Literal

from msgspec import Struct

DateOrder = Literal["dmy", "mdy"]


class ImportOptions(Struct, frozen=True, omit_defaults=True):
    """It is stored with its run, so it holds no secret: the Flickr key comes from the environment."""

    locations: list[str] = []  # absolute paths, or Flickr addresses
    date_order: DateOrder | None = None  # of a table's dates, where they do not settle it themselves
    tag_separator: str = ""  # one character; empty leaves it to the table
    columns: dict[str, str] = {}  # a table's header for each field that is not left to the table; empty for none
    drop_missing: bool = False  # also when their whole folder is gone or empty, or their record has left its file
    watched: bool = False  # they are parts of imported folders, in which a change has been noticed
