"""What a load balancer or a container runtime asks. It is open to all, so it says nothing of the library."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pipeline.library.outages import disk_has_room
from pipeline.models import SiteSettings
from pipeline.runs.queue import broker_answers, worker_alive


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """Browsing needs no worker, so a missing one is reported but is not a failure."""
    needed = {"database": _database_answers(), "disk": disk_has_room()}
    report = needed | {"worker": worker_alive() and broker_answers()}
    if all(needed.values()):
        return JsonResponse({"status": "ok", **report})
    return JsonResponse({"status": "unavailable", **report}, status=503)


def _database_answers() -> bool:
    try:
        SiteSettings.objects.exists()
    except DatabaseError:
        return False
    return True
