"""The truth: everything that cannot be rebuilt."""

from pipeline.models.changes import Change
from pipeline.models.decisions import Decision, Report, Skip
from pipeline.models.library import Photo, Source, StatementRow
from pipeline.models.people import ApiToken, Invitation, SignInAttempt, User
from pipeline.models.runs import Run
from pipeline.models.selections import SavedSelection
from pipeline.models.site import SiteSettings

__all__ = [
    "ApiToken",
    "Change",
    "Decision",
    "Invitation",
    "Photo",
    "Report",
    "Run",
    "SavedSelection",
    "SignInAttempt",
    "SiteSettings",
    "Skip",
    "Source",
    "StatementRow",
    "User",
]
