"""Turning the downloaded models on and off."""

from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext_noop

from pipeline.knowledge.downloads import PretrainedModel
from pipeline.runs.job import Job

Switch = Literal["pictures", "translate"]
"""A field of `SiteSettings`."""


def switch_model(job: Job, switch: Switch, models: Sequence[PretrainedModel], wanted: bool | None, end: float) -> bool:
    """Remember the choice, or keep the last one if `wanted` is None. Return whether it is on, with its models at hand.

    A download fills the run's progress up to `end`. If it fails, the switch stays as it was.
    """
    on = getattr(job.site, switch) if wanted is None else wanted
    missing = [model for model in models if on and not model.find()]
    for left, model in zip(range(len(missing), 0, -1), missing, strict=True):
        start, detail = job.run.progress, f"{model.name}, {model.stated_size}"
        model.fetch(job.stage(gettext_noop("Downloading the model"), start, start + (end - start) / left, detail))
    if wanted is not None:
        setattr(job.site, switch, on)
        job.site.save(update_fields=[switch])
    return on
