"""The thresholds that an admin may set for a run."""

from msgspec import Struct


class Thresholds(Struct, frozen=True):
    """Schmitz's t, Dmin and Umin. None leaves one to the method."""

    t: float | None = None
    min_photos: int | None = None
    min_owners: int | None = None
