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
    path("api/moderation/queue/", api.QueueView.as_view()),
    path("api/moderation/answers/", api.AnswersView.as_view()),
    path("api/moderation/skips/", api.SkipsView.as_view()),
    path("api/moderation/children/", api.ChildrenView.as_view()),
    path("api/moderation/tree/", api.TreesView.as_view()),
    path("api/moderation/concept/", api.ConceptView.as_view()),
    path("api/moderation/edits/", api.EditsView.as_view()),
    path("api/moderation/edits/preview/", api.PreviewView.as_view()),
    path("api/moderation/decisions/", api.DecisionsView.as_view()),
    path("api/moderation/undo/", api.UndoView.as_view()),
    path("api/reports/", api.ReportsView.as_view()),
]
