"""What can be chosen about a run. An import's options are in `importers.options`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pipeline.core.categories import Method


class TrainOptions(Struct, frozen=True, kw_only=True):
    method: Method = Method.BEST
    # Schmitz's t, Dmin and Umin; None leaves them to the method.
    t: Annotated[float, Meta(gt=0, le=1)] | None = None
    min_photos: Annotated[int, Meta(ge=1)] | None = None
    min_owners: Annotated[int, Meta(ge=1)] | None = None
    # Dump files or a wiki's name. With none, the tag model stays as it is.
    wikipedia: list[str] = []
    setting: Literal["recall", "precision"] = "recall"
    translate: bool | None = None  # None leaves it as it is
    full: bool = False  # even if the library has only gained a few photos


class PicturesOptions(Struct, frozen=True, kw_only=True):
    on: bool | None = None  # None leaves it as it is. True also tries again the pictures that were skipped
    only_switch: bool = False  # the looking is left to the scheduler
    gives_way: bool = False  # it stops for a run that is waiting, and the scheduler starts another afterwards


class PicturesReport(Struct):
    change: int = 0  # the last one before it began
    embedded: int = 0
    skipped: int = 0
    left: int = 0


class RestoreOptions(Struct, frozen=True):
    run: int
