"""The site's URLs."""

from django.urls import include, path
from django.views.i18n import set_language

handler400 = "classtag_site.errors.bad_request"
handler404 = "classtag_site.errors.not_found"
handler500 = "classtag_site.errors.server_error"

urlpatterns = [
    path("accounts/language/", set_language, name="set_language"),  # open to those who must still sign in
    path("", include("accounts.urls")),
    path("", include("browse.urls")),
    path("", include("browse.saved.urls")),
    path("", include("moderation.urls")),
    path("", include("administration.urls")),
]
