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
from answerkey.aws.calls import OPERATIONS, log_call, whole_number
from answerkey.aws.http import Reply, error_reply
from answerkey.aws.links import MAX_ZIP_BYTES, LinkCapacity, judge_sized, largest_text
from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.operations.describe import describe
from answerkey.operations.generate import generate
from answerkey.operations.limits import noting_limits
from webapp import hunts, page, routing, table
from webapp.jobs import Jobs
from webapp.lessons import lesson_of
from webapp.routing import json_reply, problem_named
from webapp.steps import steps

_OF_THE_PAGE = {"steps": steps, "hunt": hunts.hunt}
_PLAIN = " " + string.punctuation.replace("%", "")
_FREE_BYTES = 100_000  # a reply up to this size counts only as a request

app = APIGatewayRestResolver()
handler = routing.handler_of(app)
app.exception_handler(table.QuotaError)(
    lambda error: error_reply(429, "quota", str(error), **{"Retry-After": "3600"})
)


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
    every = map(problems.load, problems.names())
    return json_reply(
        {"problems": [describe(one) | {"ladder": hunts.rungs_of(one)} for one in every]}
    )


@app.get("/link/<name>", middlewares=[_metered])
def _describe(name: str) -> Reply:
    return json_reply(describe(problem_named(name)))


@app.get("/link/<name>/lesson", middlewares=[_metered])
def _lesson(name: str) -> Reply:
    granted = app.current_event["requestContext"]["authorizer"].get("editorial") == "yes"
    return json_reply(lesson_of(problem_named(name), with_editorial=granted))


@app.get("/link/<name>/ladder", middlewares=[_metered])
def _ladder(name: str) -> Reply:
    problem, event = problem_named(name), app.current_event
    draft = hunts.step_input(problem, event.query_string_parameters.get("step"))
    return http.packed_reply(problem, http.TEXT, problem.format.write(*draft), event)


@app.post("/link/<name>/generate", middlewares=[_metered])
def _generate(name: str) -> Reply:
    problem, query = problem_named(name), app.current_event.query_string_parameters
    size = whole_number(query["size"], "size") if "size" in query else None
    draft = generate(
        problem, query.get("shape", "random"), whole_number(query.get("seed", 1), "seed"), size
    )
    return http.packed_reply(problem, http.TEXT, problem.format.write(*draft), app.current_event)


@app.post("/link/<name>/jobs", middlewares=[_metered])
def _create_job(name: str) -> Reply:
    jobs, query = _jobs(name), app.current_event.query_string_parameters
    most = MAX_ZIP_BYTES if routing.names_a_zip(query) else largest_text(problem_named(name))
    most_bytes = routing.upload_limit(query, most)
    table.charge(_link(), jobs=1)
    return routing.new_job(f"/link/{name}", jobs, query, most_bytes)


@app.get("/link/<name>/jobs/<job>", middlewares=[_metered])
def _job(name: str, job: str) -> Reply:
    status = routing.status_of(_jobs(name), job)
    if status["download"]:
        table.charge(_link(), bytes=status["download"]["bytes"])
    return json_reply(status)


@app.post("/link/<name>/<operation>", middlewares=[_metered])
def _call(name: str, operation: str) -> Reply:
    if operation == "describe" or operation not in {*OPERATIONS, *_OF_THE_PAGE}:
        raise NotFoundError
    problem, notes = noting_limits(judge_sized(problem_named(name)))
    capacity, event = LinkCapacity(app.lambda_context, "ApiMemorySize", problem), app.current_event
    if operation in _OF_THE_PAGE:
        fields = dict(http.fields_of(event, capacity)[0])
        if job := event.query_string_parameters.get("job"):
            fields["input"] = _jobs(name).upload(job, largest_text(problem) + 1)
            if fields["input"] is None:
                raise InputError(_("the upload has expired: choose the file again"))
        document = _OF_THE_PAGE[operation](problem, fields, capacity)
        reply = http.packed_reply(problem, http.JSON, json.dumps(document).encode(), event)
    else:
        reply = http.answer(problem, operation, event, capacity)
    if notes:
        reply.headers["Judge-Limits"] = quote(notes[0] or "within", safe=_PLAIN)
    log_call(problem, "link")
    return reply


def _link() -> str:
    """A KeyError here means that a route was deployed without the authorizer."""
    link: str = app.current_event["requestContext"]["authorizer"]["link"]
    return link


def _jobs(name: str) -> Jobs:
    return Jobs(os.environ["LINK_BUCKET"], problem_named(name).name, _link()[:32])
