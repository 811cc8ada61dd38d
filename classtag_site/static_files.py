"""The storage of static files."""

from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class RememberingStorage(StaticFilesStorage):
    """Every page asks for the same dozen URLs."""

    @cache  # noqa: B019 (there is one, for the life of the process)
    def url(self, name: str | None) -> str:
        return super().url(name)
