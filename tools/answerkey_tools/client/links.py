"""Makes, lists and revokes a stack's links. This needs the administrator's policy."""

import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime

from answerkey.aws.links import link_id
from answerkey.quoting import quote
from answerkey_tools.client.stack import Stack
from answerkey_tools.errors import CallError


@dataclass(frozen=True)
class Link:
    name: str
    expires: datetime
    id: str
    has_editorial: bool


class Links:
    def __init__(self, stack: Stack) -> None:
        if "LinkTableName" not in stack.outputs:
            raise CallError("the stack has no web page: deploy it with the parameter WebPage=true")
        self.api, self.table = stack.api, stack.outputs["LinkTableName"]
        self.dynamodb = stack.session.client("dynamodb")

    def create(self, name: str, days: int, *, editorial: bool = False) -> str:
        """The link's address. Only the token's hash is kept, so it cannot be shown again."""
        if any(link.name == name for link in self.live()):
            raise CallError(
                f"there is a link named {quote(name)}: revoke it, or choose another name"
            )
        # A chat leaves a `-` or `_` at the end out of a link.
        tokens = iter(lambda: secrets.token_urlsafe(32), None)
        token, expires = (
            next(one for one in tokens if one[-1].isalnum()),
            int(time.time()) + days * 86_400,
        )
        item = {"id": {"S": link_id(token)}, "name": {"S": name}, "expires": {"N": str(expires)}}
        self.dynamodb.put_item(
            TableName=self.table, Item={**item, "editorial": {"BOOL": editorial}}
        )
        return f"{self.api}/app#{token}"

    def live(self) -> list[Link]:
        pages = self.dynamodb.get_paginator("scan").paginate(
            TableName=self.table, ConsistentRead=True
        )
        links = (
            Link(
                item["name"]["S"],
                datetime.fromtimestamp(int(item["expires"]["N"]), UTC),
                item["id"]["S"],
                item.get("editorial", {}).get("BOOL", False),
            )
            for page in pages
            for item in page["Items"]
            if "name" in item  # the other items count each link's use
        )
        return sorted(
            (link for link in links if link.expires > datetime.now(UTC)), key=lambda link: link.name
        )

    def revoke(self, name: str) -> None:
        if not (named := [link for link in self.live() if link.name == name]):
            raise CallError(
                f"there is no link named {quote(name)}: `answerkey link list` shows them"
            )
        for link in named:
            self.dynamodb.delete_item(TableName=self.table, Key={"id": {"S": link.id}})
