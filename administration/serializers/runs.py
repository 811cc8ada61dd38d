"""Runs, the choices that start a training, and the site's settings."""

from datetime import datetime

from rest_framework import serializers

from administration.actions.runs import HOURS_IN_A_YEAR, LARGEST_THRESHOLD
from administration.serializers.fields import TextList
from pipeline.core.categories import Method
from pipeline.models import Run, SiteSettings
from pipeline.runs import queue
from pipeline.runs.schedule import next_training


class RunSerializer(serializers.ModelSerializer[Run]):
    by = serializers.CharField(source="by.username", allow_null=True)
    seconds = serializers.FloatField(help_text="How long it has run.")
    seconds_left = serializers.IntegerField(allow_null=True, help_text="An estimate, while it runs.")
    restorable = serializers.BooleanField(help_text="What it learned is still kept.")

    class Meta:
        model = Run
        fields = [
            *("id", "kind", "status", "options", "by", "created_at", "started_at", "finished_at"),
            *("stage", "progress", "seconds", "seconds_left", "cancel_requested", "error", "restorable"),
        ]


class RunDetailSerializer(RunSerializer):
    class Meta(RunSerializer.Meta):
        fields = [*RunSerializer.Meta.fields, "log", "report"]


def _threshold(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        help_text=help_text, min_value=1, max_value=LARGEST_THRESHOLD, allow_null=True, required=False
    )


class TrainingSerializer(serializers.Serializer[Run]):
    method = serializers.ChoiceField([method.value for method in Method], required=False)
    t = serializers.FloatField(help_text="Schmitz's t: above 0 and at most 1.", allow_null=True, required=False)
    min_photos = _threshold("Schmitz's Dmin.")
    min_owners = _threshold("Schmitz's Umin.")
    wikipedia = TextList(help_text="Dump files on the server, or the name of a wiki to download.", required=False)
    setting = serializers.ChoiceField(["recall", "precision"], required=False)
    full = serializers.BooleanField(
        help_text="Learn every tag again, even if only a few photos have been added.", required=False
    )
    translate = serializers.BooleanField(
        help_text="Link tags in other languages to English from now on, or stop. It downloads 3.4 GB once.",
        allow_null=True,
        required=False,
    )


class PicturesSerializer(serializers.Serializer[Run]):
    on = serializers.BooleanField()


class SiteSettingsSerializer(serializers.ModelSerializer[SiteSettings]):
    train_every = serializers.IntegerField(help_text="Hours; 0 is never.", min_value=0, max_value=HOURS_IN_A_YEAR)
    next_training = serializers.SerializerMethodField(help_text="When the schedule next starts one.")
    worker_alive = serializers.SerializerMethodField(help_text="Runs need a worker.")

    class Meta:
        model = SiteSettings
        fields = [
            "public",
            "approved_only",
            "show_folders",
            "show_file_names",
            "show_people",
            "train_every",
            "train_after_import",
            "next_training",
            "worker_alive",
        ]

    def get_next_training(self, site: SiteSettings) -> datetime | None:
        return next_training(site)

    def get_worker_alive(self, site: SiteSettings) -> bool:
        return queue.worker_alive()
