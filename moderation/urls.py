"""The moderators' pages and API, and the address for visitors' reports."""

from django.urls import path

from moderation.api import views as api
from moderation.views import children, concept, history, parents, photos, queue, reports

app_name = "moderation"
urlpatterns = [
    path("moderate/", queue.show, name="queue"),
    path("moderate/answer/", queue.answer, name="answer"),
    path("moderate/skip/", queue.skip, name="skip"),
    path("moderate/unskip/", queue.unskip, name="unskip"),
    path("moderate/back/", queue.back, name="back"),
    path("moderate/parents/", parents.parents, name="parents"),
    path("moderate/children/", children.children, name="children"),
    path("moderate/photos/", photos.check, name="photos"),
    path("moderate/unfile/", photos.unfile, name="unfile"),
    path("moderate/tree/", concept.show, name="concept"),
    path("moderate/edit/", concept.edit, name="edit"),
    path("moderate/history/", history.show, name="history"),
    path("moderate/undo/", history.undo, name="undo"),
    path("report/", reports.report, name="report"),
    path("api/moderation/queue/", api.Queue.as_view()),
    path("api/moderation/answers/", api.Answers.as_view()),
    path("api/moderation/skips/", api.Skips.as_view()),
    path("api/moderation/children/", api.Children.as_view()),
    path("api/moderation/tree/", api.Trees.as_view()),
    path("api/moderation/concept/", api.Concept.as_view()),
    path("api/moderation/edits/", api.Edits.as_view()),
    path("api/moderation/edits/preview/", api.Preview.as_view()),
    path("api/moderation/decisions/", api.Decisions.as_view()),
    path("api/moderation/undo/", api.Undo.as_view()),
    path("api/reports/", api.Reports.as_view()),
]
