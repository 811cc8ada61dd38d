"""Requests generated from the OpenAPI schema, well-formed and not, never end in a server error.

For a longer search: `FUZZ_EXAMPLES=200 pytest tests/test_api_schema.py`.
"""

import os

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from pipeline.core.categories import Category
from pipeline.models import ApiToken, Run
from tests.libraries import vocabulary_of

LOCAL = {"REMOTE_ADDR": "127.0.0.1"}
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 6))
# Random text never names a concept, and would be turned away before it reached the code behind the checks.
TERMS = st.sampled_from(["tag:bird", "tag:heron", "tag:gull", "tag:alaska", "tag:juneau", "tag:hideaway"])
TERM_FIELDS = {"term", "other", "parent", "child", "in", "not", "branch"}


@pytest.fixture
def schema(django_db_reset_sequences, library, settings):
    settings.DEBUG_PROPAGATE_EXCEPTIONS = True
    placed = {"taken": "2015-07-04", "lat": 58.3, "lon": -134.4, "owner": "ann", "title": "A heron"}
    photos = [
        {"tags": ["bird", "heron", "alaska", "juneau"], **placed},
        ["gull"],
        {"tags": ["hideaway"], "private": True},
    ]
    trees = {Category.ANIMAL: ["bird > heron", "gull"], Category.LOCATION: ["alaska > juneau"]}
    library(photos, vocabulary_of(trees, waiting=[("bird", "gull", 0.4)]))
    return schemathesis.openapi.from_wsgi("/api/schema/", get_wsgi_application(), environ_base=LOCAL)


def make_plausible(case, data):
    for values in (case.query, case.body):
        for name in sorted(TERM_FIELDS & set(values)) if isinstance(values, dict) else ():
            term = data.draw(TERMS)
            values[name] = [term] if isinstance(values[name], list) else term
    if "id" in case.path_parameters:
        case.path_parameters["id"] = 1


def search(operation, token, statuses):
    def send(case, authorization):
        status = case.call(headers={"Authorization": authorization}, environ_base=LOCAL).status_code
        statuses.add(status)
        assert status < 500

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]), st.data())
    def never_a_server_error(case, data):
        send(case, "")
        send(case, f"Bearer {token}")
        make_plausible(case, data)
        send(case, "")
        send(case, f"Bearer {token}")

    never_a_server_error()


def test_no_request_from_an_admin_or_an_anonymous_visitor_is_a_server_error(schema, admin, subtests):
    _, token = ApiToken.issue(user=admin, name="generated requests")
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = set()
    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
        with subtests.test(operation.label):
            search(operation, token, statuses)
    assert statuses >= {200, 202, 400, 401, 404}
    # There is no worker, so no generated path was imported and no generated name was downloaded.
    assert Run.objects.exclude(started_at=None).count() == 1
