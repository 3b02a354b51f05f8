"""The routes of the page, of links and of jobs. The template decides which function gets which."""

import json
import os
import re
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response
from aws_lambda_powertools.event_handler.exceptions import NotFoundError
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware

from answerkey import problems
from answerkey.aws import errors, http
from answerkey.aws.calls import OPERATIONS, log_call, whole_number
from answerkey.aws.http import Reply, error_reply
from answerkey.aws.links import MAX_ZIP_BYTES, LinkCapacity, judge_sized, largest_text
from answerkey.aws.telemetry import invocation
from answerkey.errors import InputError
from answerkey.operations.describe import describe
from answerkey.operations.generate import generate
from answerkey.operations.limits import noting_limits
from answerkey.problems import Problem
from answerkey.text.format import MAX_BYTES
from webapp import page, table
from webapp.jobs import Jobs
from webapp.steps import steps

_FREE_BYTES = 100_000  # a reply up to this size counts only as a request

app = APIGatewayRestResolver()


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    # A custom domain may put a base path in `path`, so the route is rebuilt from `resource`.
    given = event.get("pathParameters") or {}
    path = re.sub(r"\{(\w+)\+?}", lambda found: given[found[1]], event["resource"])
    with invocation(context):
        return app.resolve({**event, "path": path}, context)


def _metered(resolver: APIGatewayRestResolver, call: NextMiddleware) -> Reply:
    """Counts a link's request, and its reply if that is large."""
    table.charge(_link(), requests=1)
    reply: Reply = call(resolver)
    if (size := len(reply.body or "")) > _FREE_BYTES:
        table.charge(_link(), bytes=size)
    reply.headers["Cache-Control"] = "no-store"
    return reply


@app.get("/app")
@app.get("/app/<name>")
def _file(name: str = "index.html") -> Reply:
    return page.serve(name, app.current_event.headers.get("if-none-match"))


@app.get("/link/problems", middlewares=[_metered])
def _problems() -> Reply:
    return _json({"problems": [describe(problems.load(name)) for name in problems.names()]})


@app.get("/link/<name>", middlewares=[_metered])
def _describe(name: str) -> Reply:
    return _json(describe(_problem(name)))


@app.post("/link/<name>/generate", middlewares=[_metered])
def _generate(name: str) -> Reply:
    problem, query = _problem(name), app.current_event.query_string_parameters
    size = whole_number(query["size"], "size") if "size" in query else None
    draft = generate(
        problem, query.get("shape", "random"), whole_number(query.get("seed", 1), "seed"), size
    )
    return http.packed_reply(problem, http.TEXT, problem.format.write(*draft), app.current_event)


@app.post("/link/<name>/jobs", middlewares=[_metered])
def _create_link_job(name: str) -> Reply:
    most_bytes = _upload_limit(MAX_ZIP_BYTES if _is_zip() else largest_text(_problem(name)))
    table.charge(_link(), jobs=1)
    return _created(f"/link/{name}", _link_jobs(name), most_bytes)


@app.get("/link/<name>/jobs/<job>", middlewares=[_metered])
def _link_job(name: str, job: str) -> Reply:
    status = _found(_link_jobs(name).status(job))
    if status["download"]:
        table.charge(_link(), bytes=status["download"]["bytes"])
    return _json(status)


@app.post("/link/<name>/<operation>", middlewares=[_metered])
def _call(name: str, operation: str) -> Reply:
    if operation == "describe" or operation not in {*OPERATIONS, "steps"}:
        raise NotFoundError
    problem, notes = noting_limits(judge_sized(_problem(name)))
    capacity, event = LinkCapacity(app.lambda_context, "ApiMemorySize", problem), app.current_event
    if operation == "steps":
        fields = dict(http.fields_of(event, capacity)[0])
        if job := event.query_string_parameters.get("job"):
            fields["input"] = _link_jobs(name).upload(job, largest_text(problem) + 1)
            if fields["input"] is None:
                raise InputError("the upload has expired: choose the file again")
        document = steps(problem, fields, capacity)
        reply = http.packed_reply(problem, http.JSON, json.dumps(document).encode(), event)
    else:
        reply = http.answer(problem, operation, event, capacity)
    if notes:
        reply.headers["Judge-Limits"] = ascii(notes[0] or "within")[1:-1]
    log_call(problem, "link")
    return reply


@app.post("/<name>/jobs")
def _create_job(name: str) -> Reply:
    return _created(f"/{name}", _iam_jobs(name), _upload_limit(MAX_BYTES))


@app.get("/<name>/jobs/<job>")
def _job(name: str, job: str) -> Reply:
    return _json(_found(_iam_jobs(name).status(job)))


def _link() -> str:
    """A KeyError here means that a route was deployed without the authorizer."""
    link: str = app.current_event["requestContext"]["authorizer"]["link"]
    return link


def _problem(name: str) -> Problem:
    if name not in problems.names():
        raise NotFoundError
    return problems.load(name)


def _link_jobs(name: str) -> Jobs:
    return Jobs(os.environ["LINK_BUCKET"], _problem(name).name, _link()[:32])


def _iam_jobs(name: str) -> Jobs:
    return Jobs(os.environ["BUCKET"], _problem(name).name, "iam")


def _is_zip() -> bool:
    """Of the file's name, only this much is used."""
    return app.current_event.query_string_parameters.get("name", "").lower().endswith(".zip")


def _upload_limit(most_bytes: int) -> int:
    """A caller who states the size is refused before the upload, and is held to that size."""
    size = whole_number(app.current_event.query_string_parameters.get("size", most_bytes), "size")
    if size > most_bytes:
        raise errors.TooLargeError(f"the file is past this route's limit of {most_bytes >> 20} MiB")
    return size


def _created(base: str, jobs: Jobs, most_bytes: int) -> Reply:
    job = jobs.create(is_zip=_is_zip(), most_bytes=most_bytes)
    return _json({**job, "status_path": f"{base}/jobs/{job['id']}"}, 201)


def _found(status: dict[str, Any] | None) -> dict[str, Any]:
    if status is None:
        raise NotFoundError
    return status


def _json(document: object, status: int = 200) -> Reply:
    return Response(status, http.JSON, json.dumps(document))


app.exception_handler(InputError)(http.refusal_reply)
app.exception_handler(table.QuotaError)(
    lambda error: error_reply(429, str(error), **{"Retry-After": "3600"})
)
app.not_found(lambda _: error_reply(404, "there is no such route, problem or job"))
