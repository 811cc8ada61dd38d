"""Taking in visitors' reports of mistakes, within limits."""

from datetime import timedelta
from http import HTTPStatus

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.addresses import client_address
from accounts.permissions import is_admin
from moderation.refusals import Refused, Unknown
from pipeline.library import serving
from pipeline.models import Report

AN_HOUR = 20
OPEN_ON_A_CONCEPT = 10
OPEN_IN_ALL = 2000


class TooManyReports(Refused):
    status = HTTPStatus.TOO_MANY_REQUESTS
    code = "too_many_reports"


def file_report(request: HttpRequest, term: str, text: str) -> None:
    """The same words on the same concept are kept once."""
    concept = serving.current().tree.catalogue(is_admin(request)).concept(term)
    if concept is None:
        raise Unknown(_("There is no such concept."))
    sender = salted_hmac("report", str(request.user.pk or client_address(request)), algorithm="sha256").hexdigest()
    waiting = Report.objects.filter(decision=None)
    with transaction.atomic():
        if waiting.filter(term=concept.id, text=text).exists():
            return
        if Report.objects.filter(sender=sender, at__gt=timezone.now() - timedelta(hours=1)).count() >= AN_HOUR:
            message = _("You have sent {count} reports within an hour. Please send this one later.")
            raise TooManyReports(message.format(count=AN_HOUR))
        if waiting.filter(term=concept.id).count() >= OPEN_ON_A_CONCEPT or waiting.count() >= OPEN_IN_ALL:
            raise TooManyReports(_("The moderators have many reports waiting already. Please send this one later."))
        Report.objects.create(term=concept.id, text=text, sender=sender)
