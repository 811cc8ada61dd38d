"""The Celery app: on Redis if there is one, or else on a SQLite file in the data folder."""

from urllib.parse import quote

from celery import Celery
from django.conf import settings

app = Celery("classtag", include=["pipeline.tasks"], fixups=[])
app.conf.update(
    broker_url=settings.REDIS_URL or f"sqla+sqlite:///{quote(str(settings.DATA))}/broker.sqlite3",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_publish_retry=False,
    task_ignore_result=True,
    result_backend=settings.REDIS_URL or None,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=bool(settings.REDIS_URL),  # for withdrawing shards
    worker_hijack_root_logger=False,
)
