import json
import re

import cfnlint.api

from tests.support import template
from tests.support.files import ROOT
from uploads.consumer import ATTEMPTS

FUNCTIONS = template.of_type("AWS::Lambda::Function")


def test_cfn_lint_passes_the_translated_template():
    """Only after the transform can it see a dependency cycle."""
    assert cfnlint.api.lint(json.dumps(template.translated())) == []


def test_the_layers_recipe_builds_for_the_functions():
    recipe = dict(re.findall(r"^(\w+) \??= (.*)", (ROOT / "shared/Makefile").read_text(), re.M))
    wanted = {(f["Runtime"], *f["Architectures"]) for f in FUNCTIONS.values()}
    assert wanted == {(f"python{recipe['RUNTIME']}", recipe["LAYER_ARCHITECTURE"])}


def test_every_route_is_signed_and_throttled():
    paths = template.properties("Api")["Body"]["paths"]
    security = [method["security"] for path in paths.values() for method in path.values()]
    assert security == [[{"AWS_IAM": []}]] * len(paths)
    [stage] = template.of_type("AWS::ApiGateway::Stage").values()
    assert "ThrottlingRateLimit" in stage["MethodSettings"][0]


def test_the_bucket_is_private_encrypted_and_tls_only():
    bucket = template.properties("Bucket")
    assert list(bucket["PublicAccessBlockConfiguration"].values()) == [True] * 4
    assert bucket["BucketEncryption"]
    [rule] = template.properties("BucketPolicy")["PolicyDocument"]["Statement"]
    assert (rule["Effect"], rule["Condition"]) == (
        "Deny",
        {"Bool": {"aws:SecureTransport": "false"}},
    )


def test_each_function_has_its_own_narrow_role_and_expiring_logs():
    roles = [function["Role"]["Fn::GetAtt"][0] for function in FUNCTIONS.values()]
    assert len(set(roles)) == len(FUNCTIONS) == len(list(ROOT.glob("functions/*/app.py")))
    for role in map(template.properties, roles):
        assert "ManagedPolicyArns" not in role
        assert not re.search(r'"(\w+:\w*)?\*"', json.dumps(role["Policies"]))
    for function in FUNCTIONS.values():
        assert template.properties(function["LoggingConfig"]["LogGroup"]["Ref"])["RetentionInDays"]


def test_the_queue_gives_the_function_time_and_retries():
    queue = template.properties("UploadQueue")
    [mapping] = template.of_type("AWS::Lambda::EventSourceMapping").values()
    assert queue["VisibilityTimeout"] >= 6 * FUNCTIONS["BatchFunction"]["Timeout"]
    assert queue["RedrivePolicy"]["maxReceiveCount"] == ATTEMPTS >= 5
    assert mapping["FunctionResponseTypes"] == ["ReportBatchItemFailures"]


def test_dead_letters_queue_age_and_every_function_have_an_alarm():
    alarms = template.of_type("AWS::CloudWatch::Alarm").values()
    watched = re.findall(r"\w+(?:Function|Queue)\b", str([a["Dimensions"] for a in alarms]))
    assert sorted(watched) == sorted([*FUNCTIONS, "DeadLetterQueue", "UploadQueue"])
    assert all(alarm["AlarmActions"] == [{"Ref": "AlarmTopic"}] for alarm in alarms)
