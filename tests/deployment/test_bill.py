"""The bills of docs/reference/web.md, worked out from the template and list prices in us-east-1."""

import re

from tests.support import template
from tests.support.files import ROOT
from webapp.jobs import UPLOAD_SECONDS
from webapp.table import DAILY_QUOTAS

# Prices are in dollars: of one request, unless the name gives another unit.
GATEWAY, LAMBDA, SQS = 3.50e-6, 0.20e-6, 0.40e-6
TABLE_READ, TABLE_WRITE, S3_GET, S3_PUT = 0.125e-6, 0.625e-6, 0.40e-6, 5e-6
GB_SECOND, BYTE_SENT, BYTE_LOGGED, BYTE_DAY = 0.0000166667, 0.09e-9, 0.50e-9, 0.023e-9 / 30

# The docs state each of these assumptions.
CALL_SECONDS, LOG_BYTES, REFUSAL_BYTES, PAGE_BYTES = 0.05, 500, 1000, 200_000
COLD_SECONDS, IDLE_SECONDS = 1, 300
REPEATS_A_SECOND, BYTES_A_SECOND = 100, 100e6 / 8

DAY = 86_400
PAGE, LINK_GET = ("/app", "GET"), ("/link/{proxy+}", "GET")
DOCS = (ROOT / "docs/reference/web.md").read_text()


def open_routes():
    """The rate and burst of each route that needs no IAM. One without its own has the stage's."""
    paths = template.decide(template.properties("Api")["Body"]["paths"], HasWebPage=True)
    settings = template.decide(template.properties("Apiv1Stage")["MethodSettings"], HasWebPage=True)
    throttles = {
        (one["ResourcePath"][1:].replace("~1", "/"), one["HttpMethod"]): (
            with_defaults(one["ThrottlingRateLimit"]),
            with_defaults(one["ThrottlingBurstLimit"]),
        )
        for one in settings
    }
    return {
        (path, method.upper()): throttles.get((path, method.upper()), throttles["*", "*"])
        for path in paths
        for method, route in paths[path].items()
        if route.get("security") != [{"AWS_IAM": []}]
    }


def with_defaults(node):
    parameters = template.translated()["Parameters"]
    return template.resolve(node, {name: one["Default"] for name, one in parameters.items()})


def second_of(function):
    return with_defaults(template.properties(function)["MemorySize"]) / 1024 * GB_SECOND


def call_of(function):
    return LAMBDA + CALL_SECONDS * second_of(function) + LOG_BYTES * BYTE_LOGGED


def requests_a_day():
    return {route: rate * DAY + burst for route, (rate, burst) in open_routes().items()}


def strangers_day():
    requests, bursts = requests_a_day(), sum(burst for _, burst in open_routes().values())
    refusal = GATEWAY + call_of("WebFunction") + TABLE_READ + REFUSAL_BYTES * BYTE_SENT
    return [
        sum(requests.values()) * refusal,
        requests[PAGE] * PAGE_BYTES * BYTE_SENT,
        DAY / IDLE_SECONDS * bursts * COLD_SECONDS * second_of("WebFunction"),
    ]


def leaked_links_day():
    requests, jobs = requests_a_day(), DAILY_QUOTAS["jobs"]
    repeated_upload = S3_PUT + 4 * SQS + call_of("BatchFunction") + S3_GET
    return [
        sum(strangers_day()),
        (sum(requests.values()) - requests[PAGE]) * TABLE_WRITE,
        DAILY_QUOTAS["requests"] * 3 * second_of("WebFunction"),
        jobs * (50 * second_of("BatchFunction") + 400e6 * 4 * BYTE_DAY),
        (DAILY_QUOTAS["bytes"] + DAILY_QUOTAS["requests"] * 100_000) * BYTE_SENT,
        jobs * UPLOAD_SECONDS * REPEATS_A_SECOND * repeated_upload,
        DAY * (REPEATS_A_SECOND * S3_GET + BYTES_A_SECOND * BYTE_SENT),
    ]


def section(heading):
    return DOCS.partition(f"### {heading}\n")[2].partition("\n#")[0]


def assert_documented(heading, costs):
    rows = re.findall(r"\$([\d.]+)\** \|$", section(heading), re.MULTILINE)
    assert rows == [f"{cost:.2f}" for cost in [*costs, sum(costs)]]


def test_a_strangers_worst_day_is_at_most_ten_dollars():
    assert sum(strangers_day()) <= 10
    assert_documented("What a stranger can cost", strangers_day())


def test_a_leaked_links_day_is_that_of_the_docs():
    costs = leaked_links_day()
    assert_documented("What a leaked link can cost", costs)
    headlines = re.findall(r"\*\*[Aa]bout \$(\d+) a day", section("What a leaked link can cost"))
    assert headlines == [f"{sum(costs[:-2]):.0f}", f"{sum(costs):.0f}"]


def test_the_throttles_are_those_of_the_docs_and_let_200_students_open_the_page():
    """tests/web/test_opening.py shows that an opening is one request to each of these routes."""
    routes = open_routes()
    assert min(routes[PAGE][1], routes[LINK_GET][1]) >= 200
    for (path, method), (rate, burst) in routes.items():
        assert f"| `{method} {path.replace('{proxy+}', '…')}` | {rate} | {burst} |" in DOCS


def test_the_page_and_a_refusal_are_no_larger_than_the_bill_assumes(gateway):
    for path, status, most in (("/app", 200, PAGE_BYTES), ("/link/x?lang=ru", 403, REFUSAL_BYTES)):
        reply = gateway("GET", path, token="x" * 43)
        assert reply.status == status
        assert len(reply.body) + len(str(reply.headers)) <= most


def test_no_function_runs_before_the_throttle():
    """AWS does not say whether an authorizer runs before it."""
    assert "authorizerUri" not in str(template.properties("Api"))
    assert not template.of_type("AWS::ApiGateway::Authorizer")
