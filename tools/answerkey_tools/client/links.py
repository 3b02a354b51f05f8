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
        self.api = stack.api
        self.table = stack.outputs["LinkTableName"]
        self.dynamodb = stack.session.client("dynamodb")

    def create(self, name: str, days: int, *, editorial: bool = False) -> str:
        """Returns the link's address. Only its token's hash is stored, so it is shown only once."""
        if any(link.name == name for link in self.unexpired()):
            raise CallError(
                f"there is a link named {quote(name)}: revoke it, or choose another name"
            )
        token = secrets.token_urlsafe(32)
        while not token[-1].isalnum():  # chat apps leave a final `-` or `_` out of a link
            token = secrets.token_urlsafe(32)
        expires = int(time.time()) + days * 86_400
        item = {"id": {"S": link_id(token)}, "name": {"S": name}, "expires": {"N": str(expires)}}
        self.dynamodb.put_item(
            TableName=self.table, Item={**item, "editorial": {"BOOL": editorial}}
        )
        return f"{self.api}/app#{token}"

    def unexpired(self) -> list[Link]:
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
        named = [link for link in self.unexpired() if link.name == name]
        if not named:
            raise CallError(
                f"there is no link named {quote(name)}: `answerkey link list` shows them"
            )
        for link in named:
            self.dynamodb.delete_item(TableName=self.table, Key={"id": {"S": link.id}})
