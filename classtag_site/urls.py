"""The site's URLs."""

from django.urls import include, path

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("browse.urls")),
    path("", include("moderation.urls")),
    path("", include("administration.urls")),
]
