"""A selection as a file of photo records."""

from array import array

import numpy as np
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.exceptions import ValidationError
from rest_framework.fields import ChoiceField

from browse.api.endpoint import Given, endpoint
from browse.query.parameters import Filters
from browse.visit import Visit
from pipeline.core.reasons import because
from pipeline.exporters.photos import photo_lines, photos_with
from pipeline.wording import worded

# A download holds its photos' keys in memory until it ends.
MOST_PHOTOS = 500_000
_MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/jsonl"}


class _Download(Filters):
    type = ChoiceField(list(_MEDIA_TYPES), default="jsonl")


@endpoint(_Download, files={(200, media_type): OpenApiTypes.BINARY for media_type in _MEDIA_TYPES.values()})
def browse_download(visit: Visit, given: Given) -> StreamingHttpResponse:
    """Every photo of the selection, as CSV or JSON Lines that `classtag import` reads."""
    if visit.selection.count > MOST_PHOTOS:
        advice = because(
            "A download holds at most {most:,} photos. Add a filter, or use `classtag export photos`.", most=MOST_PHOTOS
        )
        raise ValidationError({"filters": [worded(advice)]})
    kind = given["type"]
    photos = photos_with(array("q", np.sort(visit.selection.ids()).tobytes()), admin=visit.admin)
    return StreamingHttpResponse(
        photo_lines(photos, kind, admin=visit.admin),
        content_type=f"{_MEDIA_TYPES[kind]}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="photos.{kind}"', "Cache-Control": "private"},
    )
