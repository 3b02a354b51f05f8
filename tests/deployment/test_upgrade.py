"""`make upgrade`: the release is deployed and used, and then this tree is deployed over it."""

import subprocess

import boto3

from scripts import demo, offline
from scripts.local_stack import NAME, ROOT, LocalStack, build, deploy, local_stack
from tests.support.files import sample
from tests.support.zips import unzipped, zipped

RELEASE = "d645cb9"
# Not the API: MiniStack, unlike AWS, replaces it when its definition changes.
KEPT = ("::Bucket", "::Queue", "::LogGroup", "::Topic", "::ManagedPolicy", "::Function")
GIVEN, ANSWER = sample("coffee-break")
UPLOADS = {"a.in": GIVEN, "bad.in": b"1\n1\nx\n", "set.zip": zipped({"1.in": GIVEN})}


def upload(stack, folder):
    for name, data in UPLOADS.items():
        stack.put(f"inputs/{folder}/{name}", data)
    statuses = [stack.record(f"{folder}/{name}")["status"] for name in UPLOADS]
    assert statuses == ["solved", "failed", "solved"]
    assert stack.get(f"results/{folder}/a.in.out") == ANSWER
    assert unzipped(stack.get(f"results/{folder}/set.zip.out.zip"))["1.out"] == ANSWER


def resources():
    found = boto3.client("cloudformation").describe_stack_resources(StackName=NAME)
    return {
        resource["LogicalResourceId"]: resource["PhysicalResourceId"]
        for resource in found["StackResources"]
        if resource["ResourceType"].endswith(KEPT)
    }


def objects(stack):
    versions = stack.s3.list_object_versions(Bucket=stack.bucket)["Versions"]
    return {(found["Key"], found["VersionId"]): stack.get(found["Key"]) for found in versions}


def batch_timeout():
    function = boto3.client("lambda").get_function(FunctionName=resources()["BatchFunction"])
    return function["Configuration"]["Timeout"]


def test_an_upgrade_loses_nothing(tmp_path):
    release = tmp_path / "release"
    release.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
    with local_stack(project=release) as old:
        upload(old, "coffee-break/old")
        old_resources, old_objects, old_timeout = resources(), objects(old), batch_timeout()

        built = build(ROOT, tmp_path)
        deploy(ROOT, built)
        stack = LocalStack(old.endpoint, built)

        assert batch_timeout() > old_timeout  # the deploy took effect
        assert old_resources.items() <= resources().items()
        upload(stack, "coffee-break/new")
        assert demo.solve_samples(stack)
        assert old_objects.items() <= objects(stack).items()
    offline.enter(offline.NOWHERE)
