"""Settings, URLs, sign-in, the Celery app and the `classtag` command."""
