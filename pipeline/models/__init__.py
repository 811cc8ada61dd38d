"""The truth: everything that cannot be rebuilt."""

from pipeline.models.decisions import Decision, Report, Skip
from pipeline.models.library import Photo, Source
from pipeline.models.people import User
from pipeline.models.runs import Run
from pipeline.models.site import SiteSettings

__all__ = ["Decision", "Photo", "Report", "Run", "SiteSettings", "Skip", "Source", "User"]
