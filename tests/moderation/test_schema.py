import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from pipeline.models import ApiToken
from tests.moderation.atlas import USES

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
TERMS = st.sampled_from(sorted({f"tag:{tag}" for _, tags in USES for tag in tags.split()}))


@pytest.fixture
def operations(live_server, served):
    schema = schemathesis.openapi.from_url(f"{live_server.url}/api/schema/").include(tag="moderation")
    return [found.ok() for found in schema.get_all_operations()]


@pytest.fixture
def signed(moderator):
    return {"Authorization": f"Bearer {ApiToken.issue(user=moderator, name='test')[1]}"}


@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(drawn=st.data())
def test_requests_drawn_from_the_schema_get_documented_answers(operations, signed, drawn):
    case = drawn.draw(operations[drawn.draw(st.integers(0, len(operations) - 1))].as_strategy())
    # Random terms name nothing, and would never get past the first check.
    fields = case.body if isinstance(case.body, dict) else case.query or {}
    names = {name: drawn.draw(TERMS) for name in ("term", "other", "parent")}
    fields |= {name: term for name, term in names.items() if name in fields}
    case.call_and_validate(checks=CHECKS, headers=signed)
