"""Reading the JSON that is sent to the API."""

from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

DEEPEST_JSON = 32


class ShallowJSONParser(JSONParser):
    def parse(self, *arguments: Any, **options: Any) -> Any:
        too_deep = ParseError(f"JSON can nest {DEEPEST_JSON} deep.")
        try:
            parsed = super().parse(*arguments, **options)
        except RecursionError:
            raise too_deep from None
        level: list[Any] = [parsed]
        for _ in range(DEEPEST_JSON):
            containers = (
                each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)
            )
            level = [member for members in containers for member in members]
        if level:
            raise too_deep
        return parsed
