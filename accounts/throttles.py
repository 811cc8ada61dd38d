"""The API's rate limit."""

import time
from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.addresses import client_address, from_this_machine

if TYPE_CHECKING:
    from rest_framework.views import APIView


class PerMinute(BaseThrottle):
    """Each web process counts in memory. DRF's own throttles copy a client's whole history on each request."""

    def allow_request(self, request: Request, view: APIView) -> bool:
        if not settings.API_RATE or from_this_machine(request):
            return True
        client = request.user.pk or client_address(request)
        requests = _requests_in(int(time.time() // 60))
        requests[client] += 1
        return requests[client] <= settings.API_RATE

    def wait(self) -> float:
        return 60 - time.time() % 60


@lru_cache(maxsize=1)
def _requests_in(minute: int) -> Counter[int | str]:
    return Counter()
