"""The table of links, and of how much each has used today."""

import os
import re
import time
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import boto3

from answerkey.aws.links import link_id
from answerkey.messages import N_, _, current_language

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

DAILY_QUOTAS = {"requests": 20_000, "jobs": 200, "bytes": 4 * 10**9}
_QUOTA_TEXTS = {
    "requests": N_("{most} requests"),
    "jobs": N_("{most} jobs"),
    "bytes": N_("{most} bytes"),
}
_DAY = 86_400
_BEARER = re.compile(r"(?i:bearer) ([-_0-9A-Za-z]{43})")


class QuotaError(Exception):
    """A link has used up a daily quota, which the message names."""


@cache
def dynamodb() -> "DynamoDBClient":
    return boto3.client("dynamodb")


class AuthorizedLink(NamedTuple):
    id: str
    has_editorial: bool


def parse_token(authorization: str) -> str | None:
    match = _BEARER.fullmatch(authorization)
    return match[1] if match else None


def find_live_link(token: str) -> AuthorizedLink | None:
    """Reads the table consistently and with no cache, so a revoked link stops working at once."""
    link = link_id(token)
    item = (
        dynamodb()
        .get_item(TableName=os.environ["LINK_TABLE"], Key={"id": {"S": link}}, ConsistentRead=True)
        .get("Item")
    )
    # DynamoDB may take days to delete an expired item, so the time is compared here.
    if not item or time.time() >= int(item["expires"]["N"]):
        return None
    return AuthorizedLink(link, has_editorial=item.get("editorial", {}).get("BOOL", False))


def charge(link: str, **amounts: int) -> None:
    """Adds to today's use, or raises QuotaError and adds nothing."""
    now = int(time.time())
    values = {":expires": now + 2 * _DAY}
    for name, amount in amounts.items():
        values |= {f":{name}": amount, f":most_{name}": DAILY_QUOTAS[name] - amount}
    additions = ", ".join(f"#{name} :{name}" for name in amounts)
    try:
        dynamodb().update_item(
            TableName=os.environ["LINK_TABLE"],
            Key={"id": {"S": f"use/{link}/{now // _DAY}"}},
            UpdateExpression=f"SET expires = :expires ADD {additions}",
            ConditionExpression=" AND ".join(
                f"(attribute_not_exists(#{name}) OR #{name} <= :most_{name})" for name in amounts
            ),
            ExpressionAttributeNames={f"#{name}": name for name in amounts},
            ExpressionAttributeValues={name: {"N": str(value)} for name, value in values.items()},
        )
    except dynamodb().exceptions.ConditionalCheckFailedException:
        # In Russian, a comma is the decimal point.
        separator = "," if current_language() == "en" else "\N{NO-BREAK SPACE}"
        limits = {name: f"{DAILY_QUOTAS[name]:,}".replace(",", separator) for name in amounts}
        quotas = _(" or ").join(_(_QUOTA_TEXTS[name], most=limits[name]) for name in amounts)
        raise QuotaError(
            _(
                "this link has used its daily quota of {quotas}: it works again after midnight UTC",
                quotas=quotas,
            )
        ) from None
