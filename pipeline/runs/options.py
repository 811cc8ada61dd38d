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


class RestoreOptions(Struct, frozen=True):
    run: int
