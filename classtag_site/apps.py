"""The site as a Django app, which gives it commands and templates."""

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "classtag_site"

    def ready(self) -> None:
        from classtag_site.celery import app

        # Celery's current app is a thread's own, and tasks are sent from any thread.
        app.set_default()
