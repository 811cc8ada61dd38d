import io

import pytest
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from pipeline.models import Photo
from tests.browse.sample import publish_sample

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def test_the_schema_is_valid_and_made_without_a_warning(db):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


@pytest.fixture
def operations(live_server, library):
    publish_sample(library)
    schema = schemathesis.openapi.from_url(f"{live_server.url}/api/schema/").include(tag="browse")
    return {found.ok().path: found.ok() for found in schema.get_all_operations()}


def test_real_answers_match_the_schema(operations):
    asked = {
        "/api/browse/branch/": {"facet": "where"},
        "/api/browse/groups/": {"group": "what"},
        "/api/browse/step/": {"in": "tag:maui", "step": 1},
        "/api/browse/suggestions/": {"typed": "heron", "tag": "usa"},
        "/api/browse/": {"tag": "bird"},
        "/api/concept/": {"term": "tag:bird"},
    }
    for path, operation in operations.items():
        own = {"id": Photo.objects.get(title="Bear").pk} if "{id}" in path else None
        case = operation.Case(query=asked.get(path), path_parameters=own)
        assert case.call_and_validate(checks=CHECKS).status_code == 200, path


@settings(suppress_health_check=list(HealthCheck))
@given(drawn=st.data())
def test_requests_drawn_from_the_schema_get_documented_answers(operations, drawn):
    operation = operations[drawn.draw(st.sampled_from(sorted(operations)))]
    drawn.draw(operation.as_strategy()).call_and_validate(checks=CHECKS)
