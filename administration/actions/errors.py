"""Refusals that belong beside one field of a form."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

from pipeline.core.errors import ClassTagError
from pipeline.wording import worded


@contextmanager
def blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except ClassTagError as error:
        raise ValidationError({field: worded(error)}) from error
