"""The admin's pages under /admin/, and the same under /api/admin/."""

from django.urls import include, path
from rest_framework.routers import SimpleRouter

from administration.api.editing import Changes, Photos
from administration.api.library import Imports, Sources
from administration.api.people import Invitations, People
from administration.api.runs import Runs, Settings
from administration.pages import editing, exports, history, library, people, pictures, preview, runs

router = SimpleRouter(use_regex_path=False)
router.register("runs", Runs, "api-run")
router.register("imports", Imports, "api-import")
router.register("sources", Sources, "api-source")
router.register("photos", Photos, "api-photo")
router.register("changes", Changes, "api-change")
router.register("people", People, "api-person")
router.register("invitations", Invitations, "api-invitation")

app_name = "administration"
urlpatterns = [
    path("admin/", runs.runs, name="runs"),
    path("admin/runs/<int:pk>/", runs.run, name="run"),
    path("admin/runs/<int:pk>/progress/", runs.progress, name="progress"),
    path("admin/runs/<int:pk>/cancel/", runs.cancel, name="cancel"),
    path("admin/runs/<int:pk>/repeat/", runs.repeat, name="repeat"),
    path("admin/runs/<int:pk>/restore/", runs.restore, name="restore"),
    path("admin/settings/", runs.site_settings, name="settings"),
    path("admin/pictures/", pictures.switch, name="pictures"),
    path("admin/seen/", pictures.review, name="seen"),
    path("admin/import/", library.imports, name="imports"),
    path("admin/import/preview/", preview.preview, name="preview"),
    path("admin/translation/", runs.translation, name="translation"),
    path("admin/export/", exports.exports, name="exports"),
    path("admin/sources/<int:pk>/reimport/", library.reimport, name="reimport"),
    path("admin/sources/<int:pk>/remove/", library.remove_source, name="remove_source"),
    path("admin/photos/<int:pk>/", editing.photo, name="photo"),
    path("admin/photos/edit/", editing.edit_many, name="edit_many"),
    path("admin/photos/selected/", editing.still_selected, name="still_selected"),
    path("admin/photos/complete/", editing.complete, name="complete"),
    path("admin/removed/", history.removed, name="removed"),
    path("admin/changes/", history.history, name="history"),
    path("admin/changes/<int:pk>/undo/", history.undo, name="undo"),
    path("admin/people/", people.people, name="people"),
    path("admin/people/<int:pk>/", people.person, name="person"),
    path("admin/people/<int:pk>/reset-link/", people.reset_link, name="reset_link"),
    path("admin/invitations/<int:pk>/withdraw/", people.withdraw, name="withdraw"),
    path("api/admin/", include(router.urls)),
    path("api/admin/settings/", Settings.as_view({"get": "retrieve", "patch": "partial_update"}), name="api-settings"),
]
