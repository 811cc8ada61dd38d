"""A photo as importers deliver it."""

from msgspec import Struct


class PhotoRecord(Struct, omit_defaults=True, kw_only=True, gc=False):
    """Dates are the photographer's clock, as far as known: `2015`, `2015-07`, `2015-07-04` or `2015-07-04 10:11:12`."""

    id: str
    tags: list[str]
    owner: str = ""
    title: str = ""
    description: str = ""
    taken: str = ""
    uploaded: str = ""
    lat: float | None = None
    lon: float | None = None
    license: str = ""
    url: str = ""
    path: str = ""
    page_url: str = ""
    private: bool = False
