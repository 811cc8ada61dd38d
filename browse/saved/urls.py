"""URLs of saved selections."""

from django.urls import include, path
from rest_framework.routers import SimpleRouter

from browse.saved import pages
from browse.saved.api import SavedSelections

router = SimpleRouter(use_regex_path=False)
router.register("saved", SavedSelections, "api")

app_name = "saved"
urlpatterns = [
    path("saved/", pages.selections, name="selections"),
    path("saved/<int:pk>/", pages.change, name="change"),
    path("api/", include(router.urls)),
]
