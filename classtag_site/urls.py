"""The site's URLs."""

from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

handler400 = "classtag_site.errors.bad_request"
handler404 = "classtag_site.errors.not_found"
handler500 = "classtag_site.errors.server_error"

urlpatterns = [
    path("", include("browse.urls")),
    # Open to those who must still sign in. A forged choice of language does no harm, so visitors need no CSRF cookie.
    path("accounts/language/", csrf_exempt(set_language), name="set_language"),
    path("", include("accounts.urls")),
    path("", include("browse.saved.urls")),
    path("", include("moderation.urls")),
    path("", include("administration.urls")),
]
