"""Serving pictures to those who may see their photos."""

import zlib
from tempfile import TemporaryFile

from django.db import connection
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from accounts.permissions import is_admin
from accounts.tokens import presented_token
from pipeline.models import Photo
from pipeline.pictures.originals import reachable
from pipeline.pictures.scaling import scaled
from pipeline.pictures.thumbnails import NoPicture, Size, stand_in, stored_thumbnail, thumbnail
from pipeline.pictures.turns import note_visitor

_A_DAY = 24 * 60 * 60
# A shared cache cannot know who may see a picture.
_KEEP, _ASK_AGAIN = f"private, max-age={_A_DAY}", "private, no-cache"


@require_safe
def picture(request: HttpRequest, pk: int, size: str) -> HttpResponseBase:
    if size not in list(Size):
        raise Http404
    # Admins choose by the picture which removed photos to bring back.
    photos = Photo.objects.all() if is_admin(request) else Photo.objects.visible(admin=False)
    photo = get_object_or_404(photos.only("path", "stamp", "width", "height", "private", "removed"), pk=pk)
    if not stored_thumbnail(photo, Size(size)).exists():
        _let_go_of_the_database()
        if size == Size.GRID and "final" not in request.GET and (response := _stand_in(request, photo)):
            return response
    try:
        response = _full_size(request, photo) if size == Size.FULL else _thumbnail(request, photo, size)
    except NoPicture:
        raise Http404 from None
    # A private picture must not outlast its admin's session.
    response["Cache-Control"] = _ASK_AGAIN if photo.private or photo.removed else _KEEP
    return response


@require_safe
def original(request: HttpRequest, pk: int) -> HttpResponseBase:
    """The file as it is, with all its metadata."""
    if not is_admin(request):
        raise Http404
    try:
        path = reachable(get_object_or_404(Photo.objects.visible(admin=True), pk=pk).path)
        return FileResponse(path.open("rb"), as_attachment=True, headers={"Cache-Control": "private, no-store"})
    except NoPicture, OSError:
        raise Http404 from None


def _stand_in(request: HttpRequest, photo: Photo) -> HttpResponseBase | None:
    """A page's script then asks for the `final` picture. A program with a token would not know to."""
    encoded = stand_in(photo, may_see_original=is_admin(request) and presented_token(request) is None)
    headers = {"Cache-Control": _ASK_AGAIN, "Server-Timing": "stand-in"}
    return HttpResponse(encoded, "image/jpeg", headers=headers) if encoded else None


def _thumbnail(request: HttpRequest, photo: Photo, size: str) -> HttpResponseBase:
    path = thumbnail(photo, size)
    etag = f'"{path.stem}"'
    response = get_conditional_response(request, etag) or FileResponse(path.open("rb"))
    response["ETag"] = etag
    return response


def _full_size(request: HttpRequest, photo: Photo) -> HttpResponseBase:
    """It is not stored, or visitors could make the data folder as large as the library."""
    etag = f'"{photo.pk}-{zlib.crc32(photo.stamp.encode()):08x}-full"'
    if unchanged := get_conditional_response(request, etag):
        return unchanged
    note_visitor()
    encoded = scaled(photo.path, Size.FULL)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it; in memory, slow downloads would add up)
    file.write(encoded)
    file.seek(0)
    return FileResponse(file, content_type="image/jpeg", headers={"ETag": etag})


def _let_go_of_the_database() -> None:
    """Many pictures may wait for their turn, and PostgreSQL's pool has few connections."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
