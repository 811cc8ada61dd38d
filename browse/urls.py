"""URLs of the visitor's pages and the read API. A page and its counterpart in the API have the same name."""

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from browse import pictures
from browse.api import download, schema
from browse.api import views as api
from browse.maps import views as maps
from browse.pages import photos, views

app_name = "browse"

_api = [
    path("browse/", api.browse, name="photos"),
    path("browse/branch/", api.browse_branch, name="branch"),
    path("browse/groups/", api.browse_groups, name="groups"),
    path("browse/step/", api.browse_step, name="step"),
    path("browse/timeline/", api.browse_timeline, name="timeline"),
    path("browse/map/", api.browse_map, name="map"),
    path("browse/suggestions/", api.browse_suggestions, name="suggestions"),
    path("browse/download/", download.browse_download, name="download"),
    path("overview/", api.library_overview, name="home"),
    path("photos/<int:pk>/", api.photo_detail, name="photo"),
    path("concept/", api.concept_detail, name="concept"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", schema.docs, name="docs"),
]

urlpatterns = [
    path("api/", include((_api, "api"))),
    path("", views.home, name="home"),
    path("photos/", photos.photos, name="photos"),
    path("photos/count/", views.count, name="count"),
    path("photos/step/", views.step, name="step"),
    path("photos/suggestions/", views.suggest, name="suggestions"),
    path("photos/<int:pk>/", views.photo, name="photo"),
    path("concept/", views.concept, name="concept"),
    path("pictures/<int:pk>/<slug:size>.jpg", pictures.picture, name="picture"),
    path("pictures/<int:pk>/original", pictures.original, name="original"),
    path("map/<int:zoom>/<int:x>/<int:y>.svg", maps.tile, name="map-tile"),
    path("map/names/", maps.names, name="map-names"),
]
