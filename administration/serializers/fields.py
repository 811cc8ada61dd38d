"""Fields that serve a page's form as well as JSON."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.utils.datastructures import MultiValueDict
from rest_framework import serializers

from pipeline.core.errors import ClassTagError


class FlatList(serializers.ListField):
    """Its errors are a plain list, as for any other field, where DRF would key them by position."""

    def run_child_validation(self, data: Any) -> Any:
        return [self.child.run_validation(value) for value in data]


class Lines(FlatList):
    """A list of texts; in a form, one a line."""

    def __init__(self, *, max_length: int = 1000, **options: Any) -> None:
        super().__init__(child=serializers.CharField(max_length=4096), max_length=max_length, **options)

    def get_value(self, dictionary: Mapping[Any, Any]) -> Any:
        if isinstance(dictionary, MultiValueDict) and self.field_name in dictionary:
            return [line for text in dictionary.getlist(self.field_name) for line in text.splitlines() if line.strip()]
        return super().get_value(dictionary)


@contextmanager
def blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except ClassTagError as error:
        raise serializers.ValidationError({field: [str(error)]}) from error
