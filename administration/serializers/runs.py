"""Runs, the choices that start a training, and the site's settings."""

import glob
from pathlib import Path
from typing import Any

import msgspec
from rest_framework import serializers

from administration.serializers.fields import Lines
from pipeline.core.categories import Method
from pipeline.models import Run, SiteSettings
from pipeline.runs import queue
from pipeline.runs.options import TrainOptions
from pipeline.wikipedia.download import WIKI_NAME

LARGEST_THRESHOLD = 1_000_000
HOURS_IN_A_YEAR = 24 * 366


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


def _threshold(label: str, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        label=label, help_text=help_text, min_value=1, max_value=LARGEST_THRESHOLD, allow_null=True, required=False
    )


class TrainingSerializer(serializers.Serializer[Run]):
    method = serializers.ChoiceField(
        [(Method.BEST.value, "Best"), (Method.PAPER.value, "The two papers exactly")], required=False
    )
    t = serializers.FloatField(
        label="Subsumption threshold (t)",
        help_text="The share of a child's photos that must carry the parent too. Schmitz used 0.8.",
        allow_null=True,
        required=False,
    )
    min_photos = _threshold("Fewest photos (Dmin)", "Rarer tags get no induced relation.")
    min_owners = _threshold("Fewest owners (Umin)", "Nor do tags that fewer people use.")
    wikipedia = Lines(
        label="Dumps",
        help_text="Files on the server (* matches several), or the name of a wiki to download, such as simplewiki. "
        "With none, the tag model stays as it is.",
        required=False,
    )
    setting = serializers.ChoiceField(
        [("recall", "Recall: classify more articles"), ("precision", "Precision: make fewer mistakes")],
        label="Favour",
        required=False,
    )

    def validate_t(self, t: float | None) -> float | None:
        if t is not None and not 0 < t <= 1:
            raise serializers.ValidationError("It must be above 0 and at most 1.")
        return t

    def validate_wikipedia(self, dumps: list[str]) -> list[str]:
        return [found for dump in dumps for found in ([dump] if WIKI_NAME.fullmatch(dump) else _files(dump))]

    def create(self, validated_data: dict[str, Any]) -> Run:
        by = validated_data.pop("by")
        return queue.submit(Run.Kind.TRAIN, msgspec.convert(validated_data, TrainOptions), by)


def _files(pattern: str) -> list[str]:
    folder, name = Path(pattern).parent, Path(pattern).name
    matches = sorted(str(folder / found) for found in glob.glob(name, root_dir=folder))  # noqa: PTH207
    if not folder.is_absolute() or not matches:
        raise serializers.ValidationError(f"“{pattern}” is neither the whole path of a file nor the name of a wiki.")
    return matches


class SiteSettingsSerializer(serializers.ModelSerializer[SiteSettings]):
    public = serializers.BooleanField(
        label="The library is public",
        help_text="Anyone who can reach the site may browse without signing in. Private photos stay with admins.",
    )
    approved_only = serializers.BooleanField(
        label="Show only approved relations",
        help_text="What the model proposes stays out of the trees until a moderator agrees.",
    )
    train_every = serializers.IntegerField(
        label="Hours between trainings",
        help_text="24 is daily, 168 is weekly, 0 is never.",
        min_value=0,
        max_value=HOURS_IN_A_YEAR,
    )
    train_after_import = serializers.BooleanField(
        label="Train after each import", help_text="Without it, new tags wait under More tags for the next training."
    )
    worker_alive = serializers.SerializerMethodField(help_text="Runs need a worker.")

    class Meta:
        model = SiteSettings
        fields = ["public", "approved_only", "train_every", "train_after_import", "worker_alive"]

    def get_worker_alive(self, site: SiteSettings) -> bool:
        return queue.worker_alive()

    def update(self, instance: SiteSettings, validated_data: dict[str, Any]) -> SiteSettings:
        """Only these columns are written: a run may be switching the snapshot in the same row."""
        SiteSettings.objects.update(**validated_data)
        return SiteSettings.load()
