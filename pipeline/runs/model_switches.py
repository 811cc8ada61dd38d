"""Turning the downloaded models on and off."""

from typing import Literal

from pipeline.knowledge.downloads import PretrainedModel
from pipeline.runs.job import Job

Switch = Literal["pictures", "translate"]
"""A field of `SiteSettings`."""


def switch_model(job: Job, switch: Switch, model: PretrainedModel, wanted: bool | None, end: float) -> bool:
    """Remember the choice, or keep the last one if `wanted` is None. Return whether the model is on, and so at hand.

    A download fills the run's progress up to `end`. If it fails, the switch stays as it was.
    """
    on = getattr(job.site, switch) if wanted is None else wanted
    if on and not model.find():
        model.fetch(job.stage("Downloading the model", job.run.progress, end, f"{model.name}, {model.stated_size}"))
    if wanted is not None:
        setattr(job.site, switch, on)
        job.site.save(update_fields=[switch])
    return on
