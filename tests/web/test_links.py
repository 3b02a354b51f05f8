"""Links and jobs on the local stack, and each thing that a link must not be able to do."""

import base64
import gzip
import json
import time
from datetime import datetime

import pytest
import requests

import answerkey
from answerkey.aws.links import link_id
from answerkey_tools.client.links import Links
from scripts import demo
from scripts.local_stack import wait_for
from tests.support import command
from tests.support.files import cases, sample
from tests.support.zips import unzipped, zipped

GIVEN, ANSWER = sample("coffee-break")


class Client:
    def __init__(self, url):
        self.api, self.token = url.split("/app#")

    def __call__(self, method, path, body=b""):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "text/plain"}

        def unthrottled():
            """The gateway's throttle depends on how fast the tests run. A quota does not."""
            reply = requests.request(method, self.api + path, data=body, headers=headers)
            is_throttled = reply.status_code == 429 and "Retry-After" not in reply.headers
            return [] if is_throttled else [reply]  # in a list, since an error's reply is falsy

        return wait_for("a turn at the throttle", unthrottled)[0]


@pytest.fixture
def link(stack, request):
    return Client(Links(stack).create(request.node.name, 1))


def upload(job, data, **fields):
    return requests.post(
        job["upload"]["url"], job["upload"]["fields"] | fields, files={"file": data}
    )


def finished(call, job):
    return wait_for(
        "the job", lambda: (s := call("GET", job["status_path"]).json())["record"] and s
    )


def test_the_command(stack):
    def run(*words):
        return command.answerkey("link", *words, "--stack", "answerkey")

    name = "9 [red]Б"
    before = int(time.time())
    link = Client(run("create", name, "--days", 2).stdout.decode().strip())
    [listed] = (
        found
        for found in json.loads(run("list", "--json").stdout)["links"]
        if found["name"] == name
    )
    assert (
        before <= datetime.fromisoformat(listed["expires"]).timestamp() - 2 * 86400 <= time.time()
    )
    assert (name in run("list").stdout.decode(), run("create", name).returncode) == (True, 2)
    stored = stack.session.client("dynamodb").scan(TableName=stack.outputs["LinkTableName"])
    assert (link.token in str(stored), link_id(link.token) in str(stored)) == (False, True)
    assert link("POST", "/link/coffee-break/solve", GIVEN).content == ANSWER
    assert [run("revoke", name).returncode for _ in range(2)] == [0, 2]
    assert link("GET", "/link/problems").status_code == 403


def test_the_demo(stack):
    assert demo.solve_by_link(Links(stack).create("demo", 1))


def test_a_link_reaches_every_operation(link):
    solved = link("POST", "/link/coffee-break/solve", GIVEN)
    assert (solved.content, solved.headers["Judge-Limits"]) == (ANSWER, "within")
    past = link("POST", "/link/coffee-break/solve", b"1 1 1000000001")
    assert past.headers["Judge-Limits"] == "a is 1000000001, above 1000000000"
    assert link("GET", "/link/coffee-break").json()["statements"].keys() == {"en", "ru"}
    assert link("POST", "/link/coffee-break/validate", GIVEN).json()["valid"]
    assert link("POST", "/link/coffee-break/explain?at=2", GIVEN).json()["answer"] == "4"
    checked = json.dumps({"input": GIVEN.decode(), "output": "8 3"})
    assert link("POST", "/link/coffee-break/check", checked).json()["expected"] == "4"
    generated = link("POST", "/link/mexanization/generate?seed=3&size=9").content
    assert generated == answerkey.generate("mexanization", seed=3, size=9)
    assert link("POST", "/link/coffee-break/solve", b"1\n1\nx").json()["line"] == 3
    for path in ("/link/tea/solve", "/link/coffee-break/describe", "/link/coffee-break/a/b"):
        assert link("POST", path).status_code == 404


def test_no_path_of_another_function_gives_a_5xx(link):
    for call in ("POST /link/jobs", "GET /link/jobs/x", "GET /app/jobs/x", "PUT /link/problems"):
        assert link(*call.split()).status_code in {403, 404, 405}, call


def test_no_token_a_wrong_one_and_an_expired_one(stack):
    assert requests.post(f"{stack.api}/link/coffee-break/solve", GIVEN).status_code == 401
    for token, status in (("x", 401), ("x" * 43, 403)):
        assert Client(f"{stack.api}/app#{token}")("GET", "/link/problems").status_code == status
    assert Client(Links(stack).create("expired", -1))("GET", "/link/problems").status_code == 403


def test_the_page_needs_no_token_and_has_no_other_files(stack):
    page = requests.get(f"{stack.api}/app")
    assert (page.status_code, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert "default-src 'none'; script-src 'sha256-" in page.headers["Content-Security-Policy"]
    assert (
        requests.get(
            f"{stack.api}/app", headers={"If-None-Match": page.headers["ETag"]}
        ).status_code
        == 304
    )
    for name in ("index.html", "main.js"):
        assert requests.get(f"{stack.api}/app/{name}").status_code in {403, 404}


@pytest.mark.parametrize("operation", ["solve", "validate", "explain?at=1", "steps?at=1"])
@pytest.mark.parametrize(
    "text", [cases([0] * 250_000), b"1\n1\n5" + b" " * (20 << 20)], ids=["values", "bytes"]
)
def test_only_judge_size_inputs_after_inflating(link, operation, text):
    refused = link("POST", f"/link/mexanization/{operation}", gzip.compress(text))
    assert (refused.status_code, "judge's size" in refused.json()["detail"]) == (413, True)


def test_the_largest_input_through_a_job_for_each_kind_of_caller(stack, link):
    given = answerkey.generate("coffee-break", seed=1, shape="largest")
    for call, base in ((link, "/link"), (stack.call, "")):
        job = call("POST", f"{base}/coffee-break/jobs").json()
        assert call("GET", job["status_path"]).json()["status"] == "waiting"
        assert upload(job, given).ok
        status = finished(call, job)
        assert requests.get(status["download"]["url"]).content == answerkey.solve(
            "coffee-break", given
        )
        assert ("warning" in status["record"], status["status"]) == (False, "solved")


def test_a_zip_gets_its_report_and_a_test_past_the_judges_size_fails(link):
    job = link("POST", "/link/mexanization/jobs?name=tests.ZIP").json()
    upload(job, zipped({"1.in": b"1 1 5", "2.in": cases([0] * 200_001)}))
    status = finished(link, job)
    assert [test["status"] for test in status["record"]["report"]["tests"]] == ["solved", "failed"]
    assert unzipped(requests.get(status["download"]["url"]).content)["1.out"] == b"5\n"


def test_a_job_belongs_to_its_link(stack, link):
    other = Client(Links(stack).create("the other", 1))
    job, iam_job = (
        link("POST", "/link/coffee-break/jobs").json(),
        stack.call("POST", "/coffee-break/jobs").json(),
    )
    for made, call in ((job, link), (iam_job, stack.call)):
        upload(made, GIVEN)
        finished(call, made)
    assert other("GET", job["status_path"]).status_code == 404
    assert link("GET", "/link" + iam_job["status_path"]).status_code == 404
    assert stack.call("GET", job["status_path"].removeprefix("/link")).status_code == 404
    steps = f"/link/coffee-break/steps?at=2&job={job['id']}"
    assert (link("POST", steps).json()["answer"], other("POST", steps).status_code) == ("4", 400)
    for crafted in (f"..%2Fiam%2F{iam_job['id']}", f"{job['id']}.json"):
        assert link("GET", f"/link/coffee-break/jobs/{crafted}").status_code in {403, 404}


def test_a_crafted_name_changes_no_key(link):
    job = link("POST", "/link/coffee-break/jobs?name=../../iam/${filename}%0d%0aX:1").json()
    key = f"inputs/coffee-break/jobs/{link_id(link.token)[:32]}/{job['id']}"
    assert (job["upload"]["fields"]["key"], job["id"].isalnum()) == (key, True)
    assert {"key": key} in policy_of(job)["conditions"]


def policy_of(job):
    return json.loads(base64.b64decode(job["upload"]["fields"]["policy"]))


def test_an_oversized_upload(link):
    assert link("POST", f"/link/rate-limiter/jobs?size={10**7}").status_code == 413
    job = link("POST", "/link/rate-limiter/jobs").json()
    assert upload(job, b" " * (job["upload"]["max_bytes"] + 1)).status_code == 400
    assert link("GET", job["status_path"]).json()["status"] == "waiting"
    upload(job, gzip.compress(b"1 / 1\n1\n5" + b" " * 10**7))
    assert finished(link, job)["record"]["error"]["status"] == 413


@pytest.mark.parametrize(
    ("quota", "used", "path"),
    [
        ("requests", 20_000, "solve"),
        ("jobs", 200, "jobs"),
        ("bytes", 4 * 10**9, "generate?shape=uniform"),
    ],
)
def test_the_daily_quotas(stack, link, quota, used, path):
    for day in (0, 1):  # the test may run across midnight
        key = f"use/{link_id(link.token)}/{int(time.time()) // 86400 + day}"
        item = {"id": {"S": key}, quota: {"N": str(used)}}
        stack.session.client("dynamodb").put_item(
            TableName=stack.outputs["LinkTableName"], Item=item
        )
    refused = link("POST", f"/link/mexanization/{path}", GIVEN)
    assert (refused.status_code, f"{used:,} {quota}" in refused.json()["detail"]) == (429, True)


def test_tokens_are_never_logged(stack, link):
    link("POST", "/link/coffee-break/solve", GIVEN)
    logs = stack.session.client("logs")

    def everything():
        groups = (group["logGroupName"] for group in logs.describe_log_groups()["logGroups"])
        text = str([logs.filter_log_events(logGroupName=name)["events"] for name in groups])
        return '"way":"link"' in text and text

    assert link.token not in wait_for("the call's log line", everything)
