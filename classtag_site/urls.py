"""The site's URLs."""

from django.urls import include, path

handler400 = "classtag_site.errors.bad_request"
handler404 = "classtag_site.errors.not_found"
handler500 = "classtag_site.errors.server_error"

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("browse.urls")),
    path("", include("browse.saved.urls")),
    path("", include("moderation.urls")),
    path("", include("administration.urls")),
]
