"""Having a damaged snapshot rebuilt, and saying so meanwhile."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from classtag_site.errors import unavailable
from pipeline.core.errors import CorruptSnapshot
from pipeline.models import Run
from pipeline.runs import queue


class RebuildSnapshotMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, CorruptSnapshot):
            return None
        queue.reap()
        under_way = Run.objects.filter(status__in=[Run.Status.QUEUED, Run.Status.RUNNING]).exists()
        if not under_way and queue.worker_alive():
            queue.submit(Run.Kind.PUBLISH)
        return unavailable(request, gettext("The library's index is being rebuilt. No photo or decision is lost."))
