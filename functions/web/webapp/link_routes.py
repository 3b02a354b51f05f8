"""WebFunction: the page, and the routes that take a link's token."""

import json
import os
import string
from urllib.parse import quote

from aws_lambda_powertools.event_handler import APIGatewayRestResolver
from aws_lambda_powertools.event_handler.exceptions import NotFoundError
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware

from answerkey import problems
from answerkey.aws import http
from answerkey.aws.calls import OPERATIONS, log_call, parse_whole_number
from answerkey.aws.http import Reply, error_reply
from answerkey.aws.links import MAX_ZIP_BYTES, LinkCapacity, limit_to_judge_size, max_text_bytes
from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.operations.describe import describe
from answerkey.operations.generate import generate
from answerkey.operations.limits import with_limit_warnings
from answerkey.problems import Problem
from webapp import hunts, page, routing, table
from webapp.jobs import Jobs
from webapp.lessons import load_lesson
from webapp.routing import json_reply, load_problem
from webapp.steps import steps

_OPEN_ROUTES = {"/app"}  # every other route needs a link
_PAGE_OPERATIONS = {"steps": steps, "hunt": hunts.hunt}
_SAFE_IN_HEADER = " " + string.punctuation.replace("%", "")
_FREE_BYTES = 100_000  # a reply up to this size counts only as a request

app = APIGatewayRestResolver()
handler = routing.create_handler(app)
app.exception_handler(table.QuotaError)(
    lambda error: error_reply(429, "quota", str(error), **{"Retry-After": "3600"})
)


def _authorize(resolver: APIGatewayRestResolver, next_middleware: NextMiddleware) -> Reply:
    """Checks the token, and charges the link for the request, and for a large reply.

    A refusal is not logged, because a stranger would then decide how much is logged.
    """
    event = resolver.current_event
    if event.resource in _OPEN_ROUTES:
        return next_middleware(resolver)
    if not (token := table.parse_token(event.headers.get("authorization") or "")):
        advice = _("send the link's whole token, as `Authorization: Bearer TOKEN`")
        return error_reply(401, "no_token", advice, **{"WWW-Authenticate": "Bearer"})
    if not (link := table.find_live_link(token)):
        advice = _("the link is wrong, has expired or was revoked: ask for a new one")
        return error_reply(403, "bad_token", advice)
    resolver.context["link"] = link
    table.charge(link.id, requests=1)
    reply: Reply = next_middleware(resolver)
    if (size := len(reply.body or "")) > _FREE_BYTES:
        table.charge(link.id, bytes=size)
    reply.headers["Cache-Control"] = "no-store"
    return reply


app.use([_authorize])


@app.get("/app")
def _page() -> Reply:
    return page.serve(app.current_event.headers.get("if-none-match"))


@app.get("/link/problems")
def _problems() -> Reply:
    descriptions = [_describe_for_page(problems.load(name)) for name in problems.names()]
    return json_reply({"problems": descriptions})


@app.get("/link/<name>")
def _describe(name: str) -> Reply:
    return json_reply(describe(load_problem(name)))


@app.get("/link/<name>/lesson")
def _lesson(name: str) -> Reply:
    return json_reply(load_lesson(load_problem(name), with_editorial=_link().has_editorial))


@app.get("/link/<name>/ladder")
def _ladder(name: str) -> Reply:
    problem = load_problem(name)
    event = app.current_event
    draft = hunts.step_input(problem, event.query_string_parameters.get("step"))
    return http.encode_reply(problem, http.TEXT, problem.format.write(*draft), event)


@app.post("/link/<name>/generate")
def _generate(name: str) -> Reply:
    problem = load_problem(name)
    query = app.current_event.query_string_parameters
    size = parse_whole_number(query["size"], "size") if "size" in query else None
    draft = generate(
        problem,
        query.get("shape", "random"),
        parse_whole_number(query.get("seed", 1), "seed"),
        size,
    )
    return http.encode_reply(problem, http.TEXT, problem.format.write(*draft), app.current_event)


@app.post("/link/<name>/jobs")
def _create_job(name: str) -> Reply:
    jobs = _jobs(name)
    query = app.current_event.query_string_parameters
    route_limit = (
        MAX_ZIP_BYTES if routing.is_zip_upload(query) else max_text_bytes(load_problem(name))
    )
    max_bytes = routing.upload_limit(query, route_limit)
    table.charge(_link().id, jobs=1)
    return routing.create_job(f"/link/{name}", jobs, query, max_bytes)


@app.get("/link/<name>/jobs/<job>")
def _job_status(name: str, job: str) -> Reply:
    status = routing.job_status(_jobs(name), job)
    if status["download"]:
        table.charge(_link().id, bytes=status["download"]["bytes"])
    return json_reply(status)


@app.post("/link/<name>/<operation>")
def _run_operation(name: str, operation: str) -> Reply:
    if operation == "describe" or operation not in {*OPERATIONS, *_PAGE_OPERATIONS}:
        raise NotFoundError
    problem, limit_warnings = with_limit_warnings(limit_to_judge_size(load_problem(name)))
    capacity = LinkCapacity(app.lambda_context, "ApiMemorySize", problem)
    event = app.current_event
    if operation in _PAGE_OPERATIONS:
        fields = dict(http.fields_of(event, capacity)[0])
        if job := event.query_string_parameters.get("job"):
            fields["input"] = _jobs(name).read_input(job, max_text_bytes(problem) + 1)
            if fields["input"] is None:
                raise InputError(_("the upload has expired: choose the file again"))
        document = _PAGE_OPERATIONS[operation](problem, fields, capacity)
        reply = http.encode_reply(problem, http.JSON, json.dumps(document).encode(), event)
    else:
        reply = http.answer(problem, operation, event, capacity)
    if limit_warnings:
        reply.headers["Judge-Limits"] = quote(limit_warnings[0] or "within", safe=_SAFE_IN_HEADER)
    log_call(problem, "link")
    return reply


def _describe_for_page(problem: Problem) -> dict[str, object]:
    from answerkey.problems import wording  # the other routes start without it

    sentences = {
        "limits": wording.describe_limits(problem),
        "scoring": wording.describe_scoring(),
        "subtasks": [wording.describe_subtask(problem, subtask) for subtask in problem.subtasks],
    }
    return describe(problem) | {"sentences": sentences, "ladder": hunts.describe_ladder(problem)}


def _link() -> table.AuthorizedLink:
    link: table.AuthorizedLink = app.context["link"]
    return link


def _jobs(name: str) -> Jobs:
    bucket = os.environ["LINK_BUCKET"]
    return Jobs(bucket, load_problem(name).name, _link().id[:32], solved_once=True)
