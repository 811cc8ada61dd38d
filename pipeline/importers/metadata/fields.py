"""The fields that the standards share, and how several accounts of one picture become one."""

from collections.abc import Sequence

from msgspec import Struct

Position = tuple[float, float]


class Metadata(Struct):
    keywords: list[str] = []
    paths: list[list[str]] = []  # hierarchical keywords, each from its root down
    title: str = ""
    description: str = ""
    owner: str = ""
    license: str = ""
    taken: str = ""
    digitised: str = ""  # stands in for `taken` only if no account has that
    uploaded: str = ""
    position: Position | None = None
    private: bool = False


def combined(accounts: Sequence[Metadata]) -> Metadata:
    """All their keywords, and each other field from the first account that has it."""
    whole = Metadata()
    for account in accounts:
        for name in Metadata.__struct_fields__:
            known, value = getattr(whole, name), getattr(account, name)
            setattr(whole, name, known + value if isinstance(known, list) else known or value)
    return whole


def position(lat: float | None, lon: float | None) -> Position | None:
    """None for 0, 0 and other nonsense, so that the next account is asked."""
    if lat is None or lon is None or not (lat or lon) or not (abs(lat) <= 90 and abs(lon) <= 180):
        return None
    return round(lat, 7), round(lon, 7)


def read_degrees(parts: Sequence[str | None]) -> float | None:
    """The size of an angle written as degrees, minutes and seconds."""
    try:
        return sum(abs(float(part or 0)) / 60**place for place, part in enumerate(parts))
    except ValueError:
        return None


def legacy_text(data: bytes) -> str:
    """EXIF cannot declare a character set and IPTC need not; the Metadata Working Group's rule is to test for UTF-8."""
    try:
        return data.decode().strip("\0 ")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace").strip("\0 ")
