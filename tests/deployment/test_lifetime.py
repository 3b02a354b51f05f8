"""A stack from its first deploy to its removal, by the steps in the docs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import boto3
import pytest
import requests

from answerkey_tools.client.links import Links
from scripts import demo, offline
from scripts.local_stack import NAME, ROOT, LocalStack, deploy, local_stack

pytestmark = pytest.mark.slow

TRUST = '{"Version": "2012-10-17", "Statement": []}'


@pytest.fixture
def fresh(web_stack):
    """A second stack, as plain `sam deploy` makes it, from the same build."""
    with local_stack(built=web_stack.built) as running:
        yield running
    offline.enter(offline.NOWHERE)


def redeployed(stack, *, web_page):
    deploy(ROOT, stack.built, web_page=web_page)
    return LocalStack(stack.endpoint, stack.built)


def documented_steps():
    section = (ROOT / "docs/run-the-application.md").read_text().partition("\n## Remove\n")[2]
    blocks = re.findall(r"```sh\n(.*?)```", section, re.S)
    path = [Path(sys.executable).parent, ROOT / ".venvs/sam/bin", os.environ["PATH"]]
    env = os.environ | {"PATH": os.pathsep.join(map(str, path))}
    for block in blocks:
        yield subprocess.run(["sh", "-ec", block], cwd=ROOT, env=env, input=b"y\ny\n", check=True)


def test_the_page_is_off_until_asked_for_and_the_removal_leaves_nothing(fresh):
    assert demo.solve_samples(fresh)
    assert requests.get(f"{fresh.api}/app").status_code in {403, 404}
    stack = redeployed(fresh, web_page=True)
    assert demo.solve_by_link(Links(stack).create("a class", 1))
    stack.put("inputs/coffee-break/twice", b"1 1 5")
    stack.s3.delete_object(Bucket=stack.bucket, Key="inputs/coffee-break/twice")
    stack.record("coffee-break/twice")

    iam, formation = boto3.resource("iam"), boto3.client("cloudformation")
    holders = [
        iam.create_user(UserName="coach"),
        iam.create_group(GroupName="students"),
        iam.create_role(RoleName="grader", AssumeRolePolicyDocument=TRUST),
    ]
    found = formation.describe_stack_resources(StackName=NAME)["StackResources"]
    buckets = [r["PhysicalResourceId"] for r in found if r["ResourceType"].endswith("::Bucket")]
    for holder in holders:
        for output in ("UserPolicyArn", "AdminPolicyArn"):
            holder.attach_policy(PolicyArn=stack.outputs[output])

    def obstacles():
        """AWS refuses to delete a stack for each of these. MiniStack does not."""
        listings = (stack.s3.list_object_versions(Bucket=bucket) for bucket in buckets)
        filled = [bool({"Versions", "DeleteMarkers"} & listing.keys()) for listing in listings]
        return filled + [bool(list(holder.attached_policies.all())) for holder in holders]

    assert obstacles() == [True] * 5
    steps = documented_steps()
    next(steps)
    assert obstacles() == [False] * 5
    assert len(list(steps)) == 1
    stacks = formation.list_stacks()["StackSummaries"]
    assert {one["StackStatus"] for one in stacks if one["StackName"] == NAME} <= {"DELETE_COMPLETE"}
    assert not set(buckets) & {bucket["Name"] for bucket in stack.s3.list_buckets()["Buckets"]}


def test_turning_the_page_off_closes_every_open_route(fresh):
    token = Links(redeployed(fresh, web_page=True)).create("a class", 1).partition("#")[2]
    stack = redeployed(fresh, web_page=False)
    for path in ("/app", "/link/problems"):
        reply = requests.get(stack.api + path, headers={"Authorization": f"Bearer {token}"})
        assert reply.status_code in {403, 404}
    assert demo.solve_samples(stack)
