"""What a load balancer or a container runtime asks. It is open to all, so it says nothing of the library."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pipeline.models import SiteSettings
from pipeline.runs.queue import worker_alive


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """Browsing needs no worker, so a missing one is reported but is not a failure."""
    try:
        SiteSettings.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "unavailable", "database": False, "worker": worker_alive()}, status=503)
    return JsonResponse({"status": "ok", "database": True, "worker": worker_alive()})
