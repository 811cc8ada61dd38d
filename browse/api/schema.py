"""The OpenAPI schema's knowledge of Structs, and the interactive documentation."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent

from browse.pages.replies import page


class StructExtension(OpenApiSerializerExtension):
    """Lets `extend_schema` take a Struct where it takes a serializer. Defining the class registers it."""

    target_class = "msgspec.Struct"
    match_subclasses = True

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        return self.target.__name__

    def get_identity(self, auto_schema: Any, direction: Any) -> ComponentIdentity:
        """A Struct may also be registered as a part of another; only two shapes under one name are a clash."""
        return ComponentIdentity(self._schemas()[self.target.__name__])

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        parts = self._schemas()
        own = parts.pop(self.target.__name__)
        for name, schema in parts.items():
            part = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, ComponentIdentity(schema))
            auto_schema.registry.register_on_missing(part)
        return own

    def _schemas(self) -> dict[str, Any]:
        return msgspec.json.schema_components([self.target], ref_template="#/components/schemas/{name}")[1]


@page
def docs(request: HttpRequest) -> HttpResponse:
    """drf-spectacular's own page has an inline script and style, which the Content-Security-Policy forbids."""
    return render(request, "browse/api_docs.html")
