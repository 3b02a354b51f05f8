import json
import re
import time
import tomllib

import cfnlint.api
import pytest

from tests.support import template
from tests.support.files import ROOT
from uploads.consumer import ATTEMPTS

FUNCTIONS = template.of_type("AWS::Lambda::Function")
PROBLEMS = {name for name in FUNCTIONS if FUNCTIONS[name]["Role"]["Fn::GetAtt"][0] == "ProblemRole"}


def test_cfn_lint_passes_the_translated_template():
    """Only after the transform can it see a dependency cycle."""
    found = cfnlint.api.lint(json.dumps(template.translated()))
    # For a conditional route, SAM itself writes one condition inside another.
    assert [m for m in found if (m.rule.id, m.path[1]) != ("W1028", "Api")] == []


def documented(heading):
    """The rows of the table in the guide that starts with this heading, as lists of cells."""
    page = (ROOT / "docs/run-the-application.md").read_text()
    [table] = re.findall(rf"^\| {heading}\b.*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    return [[cell.strip() for cell in row.split("|")[1:]] for row in table.splitlines()]


def test_the_parameters_defaults_and_outputs_are_those_of_the_docs():
    defaults = {
        name.strip("`"): default
        for names, values, *_ in documented("parameter")
        for name, default in zip(names.split(", "), values.split(", "), strict=True)
    }
    declared = template.source()
    assert {name: str(one["Default"]) for name, one in declared["Parameters"].items()} == defaults
    outputs = {name.strip("`") for names, *_ in documented("output") for name in names.split(", ")}
    assert declared["Outputs"].keys() == outputs


def test_what_an_upgrade_must_keep_has_the_same_logical_id():
    """CloudFormation deletes a resource, with its data, when its logical ID changes."""
    functions = ["RateLimiter", "CoffeeBreak", "Mexanization", "Batch", "Jobs", "Web"]
    kept = {
        "AWS::S3::Bucket": {"Bucket", "LinkBucket"},
        "AWS::DynamoDB::Table": {"LinkTable"},
        "AWS::SQS::Queue": {"UploadQueue", "DeadLetterQueue"},
        "AWS::SNS::Topic": {"AlarmTopic"},
        "AWS::Logs::LogGroup": {f"{name}Logs" for name in (*functions, "Api")},
        "AWS::Lambda::Function": {f"{name}Function" for name in functions},
        "AWS::ApiGateway::RestApi": {"Api"},
        "AWS::IAM::ManagedPolicy": {"UserPolicy", "AdminPolicy"},
    }
    resources = template.translated()["Resources"]
    for kind, names in kept.items():
        assert {resources[name]["Type"] for name in names} == {kind}
    assert template.properties("Apiv1Stage")["StageName"] == "v1"


def test_each_route_of_a_problem_leads_to_its_function():
    paths = template.decide(template.properties("Api")["Body"]["paths"], HasWebPage=False)
    assert paths
    for path, methods in paths.items():
        owner = "Jobs" if "/jobs" in path else path.split("/")[1].title().replace("-", "")
        assert set(re.findall(r"(\w+)Function\.Arn", json.dumps(methods))) == {owner}, path


def test_the_layer_is_declared_for_the_functions_that_use_it():
    layer = template.source()["Resources"]["SharedLayer"]
    [wanted] = {(f["Runtime"], *f["Architectures"]) for f in FUNCTIONS.values()}
    declared = layer["Properties"]
    assert wanted == (*declared["CompatibleRuntimes"], *declared["CompatibleArchitectures"])
    assert wanted[1] == layer["Metadata"]["BuildArchitecture"]


def test_the_small_environment_differs_only_in_memory():
    config = tomllib.loads((ROOT / "samconfig.toml").read_text())
    overrides = config["small"]["deploy"]["parameters"].pop("parameter_overrides")
    sizes = {f"{function['MemorySize']['Ref']}=512" for function in FUNCTIONS.values()}
    assert set(overrides.split()) == sizes
    assert config["small"] == {part: config["default"][part] for part in ("global", "deploy")}


@pytest.mark.parametrize("web_page", [False, True])
def test_every_route_is_guarded_and_throttled(web_page):
    paths = template.decide(template.properties("Api")["Body"]["paths"], HasWebPage=web_page)
    guards = {
        (path, *(name for way in method.get("security", []) for name in way))
        for path in paths
        for method in paths[path].values()
    }
    page = {("/app", "NONE"), ("/link/{proxy+}", "NONE")}
    assert {guard for guard in guards if guard[1:] != ("AWS_IAM",)} == (page if web_page else set())
    [stage] = template.of_type("AWS::ApiGateway::Stage").values()
    assert "ThrottlingRateLimit" in stage["MethodSettings"][0]


def test_the_web_function_can_read_a_link_and_cannot_write_one():
    [policy] = template.properties("WebRole")["Policies"]
    statements = policy["PolicyDocument"]["Statement"]
    rights = {s["Action"]: s.get("Condition") for s in statements if "LinkTable" in str(s)}
    only_counters = {"ForAllValues:StringLike": {"dynamodb:LeadingKeys": ["use/*"]}}
    assert rights == {"dynamodb:GetItem": None, "dynamodb:UpdateItem": only_counters}


@pytest.mark.parametrize(
    ("holder", "reaches"),
    [
        ("WebRole", {"LinkBucket", "LinkTable"}),
        ("JobsRole", {"Bucket"}),
        ("UserPolicy", {"Bucket"}),
        ("AdminPolicy", {"LinkTable"}),
    ],
)
def test_links_and_iam_users_are_kept_apart(holder, reaches):
    text = json.dumps(template.properties(holder))
    assert set(re.findall(r'[{"](\w*(?:Bucket|Table))\b', text)) == reaches


@pytest.mark.parametrize("name", ["Bucket", "LinkBucket"])
def test_a_bucket_is_private_encrypted_and_tls_only(name):
    bucket = template.properties(name)
    assert list(bucket["PublicAccessBlockConfiguration"].values()) == [True] * 4
    assert bucket["BucketEncryption"]
    [rule] = template.properties(f"{name}Policy")["PolicyDocument"]["Statement"]
    assert (rule["Effect"], rule["Condition"]) == (
        "Deny",
        {"Bool": {"aws:SecureTransport": "false"}},
    )


@pytest.mark.parametrize("expires", [False, True])
def test_one_expiry_rule_that_s3_accepts(expires):
    [rule] = template.properties("Bucket")["LifecycleConfiguration"]["Rules"]
    rule = template.decide(rule, Expires=expires)
    assert ("ExpirationInDays" in rule, "ExpiredObjectDeleteMarker" in rule) == (
        expires,
        not expires,
    )


def test_each_function_has_a_narrow_role_and_expiring_logs():
    resources = template.source()["Resources"].values()
    folders = {resource.get("Properties", {}).get("CodeUri") for resource in resources} - {None}
    assert {ROOT / folder for folder in folders} == set(ROOT.glob("functions/[a-z]*"))
    for function in FUNCTIONS.values():
        role = template.decide(
            template.properties(function["Role"]["Fn::GetAtt"][0]), Traces=False, HasWebPage=True
        )
        logs = function["LoggingConfig"]["LogGroup"]["Ref"]
        assert "ManagedPolicyArns" not in role
        assert not re.search(r'"(\w+:\w*)?\*"', json.dumps(role["Policies"]))
        assert json.dumps([logs, "Arn"]) in json.dumps(role["Policies"])
        assert template.properties(logs)["RetentionInDays"]


def test_the_problems_functions_may_only_log():
    [role] = {FUNCTIONS[name]["Role"]["Fn::GetAtt"][0] for name in PROBLEMS}
    [policy] = template.properties(role)["Policies"]
    [statement] = policy["PolicyDocument"]["Statement"]
    assert statement["Action"] == ["logs:CreateLogStream", "logs:PutLogEvents"]


def test_a_user_can_find_and_invoke_the_problems_functions_and_no_other():
    statements = template.properties("UserPolicy")["PolicyDocument"]["Statement"]
    [allowed] = [s["Resource"] for s in statements if "lambda:" in str(s["Action"])]
    assert {arn["Fn::GetAtt"][0] for arn in allowed} == PROBLEMS
    for name in PROBLEMS:
        assert template.translated()["Outputs"][f"{name}Name"]["Value"] == {"Ref": name}


@pytest.mark.parametrize("on", [False, True])
def test_the_switches_for_tracing_and_access_logs(on):
    stage = template.decide(
        template.properties("Apiv1Stage"), Traces=on, LogsAccess=on, HasWebPage=on
    )
    assert (stage["TracingEnabled"], "AccessLogSetting" in stage) == (on, on)
    if on:
        assert "$context.requestId" in json.loads(stage["AccessLogSetting"]["Format"]).values()
    for function in FUNCTIONS.values():
        role = template.decide(
            template.properties(function["Role"]["Fn::GetAtt"][0]), Traces=on, HasWebPage=on
        )
        mode = template.decide(function, Traces=on, HasWebPage=on)["TracingConfig"]["Mode"]
        assert (mode == "Active", "XRay" in str(role)) == (on, on)
    assert not template.of_type("AWS::ApiGateway::Account")  # it belongs to the whole account


def test_the_queue_gives_the_function_time_and_retries():
    queue = template.properties("UploadQueue")
    [mapping] = template.of_type("AWS::Lambda::EventSourceMapping").values()
    assert queue["VisibilityTimeout"] >= 6 * FUNCTIONS["BatchFunction"]["Timeout"]
    assert queue["RedrivePolicy"]["maxReceiveCount"] == ATTEMPTS >= 5
    assert mapping["BatchSize"] == 1
    assert mapping["FunctionResponseTypes"] == ["ReportBatchItemFailures"]


def test_the_gateway_compresses_replies():
    assert template.properties("Api")["MinimumCompressionSize"] <= 2000


def test_turning_the_page_on_makes_a_new_deployment(monkeypatch):
    def deployments(web_page, when):
        monkeypatch.setattr(time, "time", lambda: when)
        resources = template.translate(WebPage=web_page)["Resources"]
        return {name for name in resources if name.startswith("ApiDeployment")}

    assert deployments("false", 1e9) != deployments("true", 1e9 + 60)


def test_the_dashboard_is_json():
    widgets = json.loads(template.properties("Dashboard")["DashboardBody"]["Fn::Sub"])["widgets"]
    assert {widget["properties"]["region"] for widget in widgets} == {"${AWS::Region}"}


def test_the_api_the_queues_and_every_function_have_an_alarm():
    alarms = template.of_type("AWS::CloudWatch::Alarm").values()
    watched = re.findall(r"\w+(?:Function|Queue)\b", str([a["Dimensions"] for a in alarms]))
    assert sorted(watched) == sorted([*FUNCTIONS, "DeadLetterQueue", "UploadQueue"])
    api_name = template.properties("Api")["Body"]["info"]["title"]
    [api] = [alarm["Dimensions"] for alarm in alarms if alarm["MetricName"] == "5XXError"]
    assert api == [{"Name": "ApiName", "Value": api_name}]
    assert all(alarm["AlarmActions"] == [{"Ref": "AlarmTopic"}] for alarm in alarms)
