"""What the routes of links and those of IAM callers have in common."""

import json
import re
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response
from aws_lambda_powertools.event_handler.exceptions import NotFoundError

from answerkey import problems
from answerkey.aws import http
from answerkey.aws.calls import parse_whole_number
from answerkey.aws.errors import TooLargeError
from answerkey.aws.handler import Handler
from answerkey.aws.http import Reply
from answerkey.aws.telemetry import invocation
from answerkey.errors import InputError
from answerkey.messages import _, requested_language, use_language
from answerkey.problems import Problem
from webapp.jobs import Jobs

Query = dict[str, str]


def create_handler(app: APIGatewayRestResolver) -> Handler:
    app.exception_handler(InputError)(http.refusal_reply)
    app.not_found(
        lambda _error: http.error_reply(
            404, "not_found", _("there is no such route, problem or job")
        )
    )

    def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
        # A custom domain may put a base path in `path`, so the route is rebuilt from `resource`.
        parameters = event.get("pathParameters") or {}
        path = re.sub(r"\{(\w+)\+?}", lambda match: parameters.get(match[1], ""), event["resource"])
        language = (event.get("queryStringParameters") or {}).get("lang")
        with invocation(context), use_language(language):
            return app.resolve({**event, "path": path}, context)

    return handler


def load_problem(name: str) -> Problem:
    if name not in problems.names():
        raise NotFoundError
    return problems.load(name)


def json_reply(document: object, status: int = 200) -> Reply:
    return Response(status, http.JSON, json.dumps(document))


def is_zip_upload(query: Query) -> bool:
    return query.get("name", "").lower().endswith(".zip")


def upload_limit(query: Query, max_bytes: int) -> int:
    """Returns the stated `size`, or else `max_bytes`. Refuses a larger size before the upload."""
    size = parse_whole_number(query.get("size", max_bytes), "size")
    if size > max_bytes:
        raise TooLargeError(
            _("the file is past this route's limit of {most} MiB", most=max_bytes >> 20)
        )
    return size


def create_job(base: str, jobs: Jobs, query: Query, max_bytes: int) -> Reply:
    job = jobs.create(
        is_zip=is_zip_upload(query), max_bytes=max_bytes, language=requested_language()
    )
    return json_reply({**job, "status_path": f"{base}/jobs/{job['id']}"}, 201)


def job_status(jobs: Jobs, job: str) -> dict[str, Any]:
    if (status := jobs.status(job)) is None:
        raise NotFoundError
    return status
