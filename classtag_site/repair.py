"""Having a damaged snapshot rebuilt, and saying so meanwhile."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from pipeline.core.errors import CorruptSnapshot
from pipeline.models import Run
from pipeline.runs import queue

RETRY_SECONDS = 3


class RebuildSnapshotMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, CorruptSnapshot):
            return None
        queue.reap()
        under_way = Run.objects.filter(status__in=[Run.Status.QUEUED, Run.Status.RUNNING]).exists()
        if not under_way and queue.worker_alive():
            queue.submit(Run.Kind.PUBLISH)
        detail = "The library's index is being rebuilt. No photo or decision is lost."
        headers = {"Retry-After": str(RETRY_SECONDS), "Refresh": str(RETRY_SECONDS)}
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": detail}, status=503, headers=headers)
        return HttpResponse(render_to_string("503.html", {"detail": detail}, request), status=503, headers=headers)
