"""schemathesis drives the real handlers from the OpenAPI document."""

import pytest
import schemathesis
import yaml
from hypothesis import settings
from schemathesis.specs.openapi.checks import (
    positive_data_acceptance,
)
from werkzeug import Request, Response

from answerkey.aws.calls import OPERATIONS
from tests.support import template
from tests.support.files import PROBLEMS, ROOT
from tests.support.lambdas import request

document = yaml.safe_load((ROOT / "docs/openapi.yaml").read_text())
del document["security"]  # it is the gateway that checks signatures
schema = schemathesis.openapi.from_dict(document)


@Request.application
def gateway(received):
    path = received.path.removeprefix("/v1")
    if path.split("/")[1] not in PROBLEMS:
        return Response('{"detail": "no route"}', 403, content_type="application/problem+json")
    headers = {"Content-Type": received.content_type}
    reply = request(received.method, path, received.get_data(), headers, dict(received.args))
    return Response(reply.body, reply.status, reply.headers)


schema.app = gateway


@schema.exclude(path_regex="/jobs").parametrize()  # tests/web/ covers jobs, which need S3
@settings(max_examples=60)
def test_the_handlers_keep_to_the_document(case):
    # A string that fits the schema is rarely judge text.
    response = case.call_and_validate(excluded_checks=[positive_data_acceptance])
    assert response.status_code != 403 or case.path_parameters["problem"] not in PROBLEMS


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_document_the_template_and_the_code_have_the_same_routes(problem):
    coded = {f"/{problem}/{name}".removesuffix("/describe") for name in OPERATIONS}
    coded |= {f"/{problem}/jobs", f"/{problem}/jobs/{{id}}"}
    deployed = template.properties("Api")["Body"]["paths"]
    assert {path for path in deployed if problem in path} == coded
    assert {path.replace("{problem}", problem) for path in schema.raw_schema["paths"]} == coded
