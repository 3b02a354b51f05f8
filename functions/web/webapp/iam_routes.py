"""JobsFunction: the jobs of callers who sign their requests."""

import os

from aws_lambda_powertools.event_handler import APIGatewayRestResolver

from answerkey.aws.http import Reply
from answerkey.text.format import MAX_BYTES
from webapp import routing
from webapp.jobs import Jobs

app = APIGatewayRestResolver()
handler = routing.create_handler(app)


@app.post("/<name>/jobs")
def _create_job(name: str) -> Reply:
    query = app.current_event.query_string_parameters
    return routing.create_job(
        f"/{name}", _jobs(name), query, routing.upload_limit(query, MAX_BYTES)
    )


@app.get("/<name>/jobs/<job>")
def _job_status(name: str, job: str) -> Reply:
    return routing.json_reply(routing.job_status(_jobs(name), job))


def _jobs(name: str) -> Jobs:
    return Jobs(os.environ["BUCKET"], routing.load_problem(name).name, "iam")
