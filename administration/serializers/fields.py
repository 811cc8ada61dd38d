"""Lists whose errors read like those of any other field."""

from typing import Any

from rest_framework import serializers

from administration.forms.base import LONGEST_LINE, MOST_LINES


class FlatList(serializers.ListField):
    """Its errors are a plain list, where DRF would key them by position."""

    def run_child_validation(self, data: Any) -> Any:
        return [self.child.run_validation(value) for value in data]


class TextList(FlatList):
    def __init__(self, *, max_length: int = MOST_LINES, **options: Any) -> None:
        super().__init__(child=serializers.CharField(max_length=LONGEST_LINE), max_length=max_length, **options)
