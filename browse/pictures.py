"""Serving thumbnails to those who may see their photos."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from accounts.permissions import is_admin
from pipeline.models import Photo
from pipeline.pictures.thumbnails import NoPicture, Size, thumbnail

_A_DAY = 24 * 60 * 60


@require_safe
def picture(request: HttpRequest, pk: int, size: str) -> HttpResponseBase:
    if size not in list(Size):
        raise Http404
    photo = get_object_or_404(Photo.objects.visible(admin=is_admin(request)).only("path", "stamp", "private"), pk=pk)
    try:
        path = thumbnail(photo, size)
    except NoPicture:
        raise Http404 from None
    etag = f'"{path.stem}"'
    response = get_conditional_response(request, etag) or FileResponse(path.open("rb"))
    response["ETag"] = etag
    # A shared cache cannot know who may see a picture. A private one must not outlast its admin's session.
    response["Cache-Control"] = "private, no-cache" if photo.private else f"private, max-age={_A_DAY}"
    return response
