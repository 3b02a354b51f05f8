"""API Gateway's check of a link's token. It logs nothing, since its event holds the token."""

from typing import Any

from aws_lambda_powertools.utilities.data_classes.api_gateway_authorizer_event import (
    APIGatewayAuthorizerResponse,
    APIGatewayAuthorizerTokenEvent,
)

from answerkey.aws.links import link_id
from webapp import table


def handler(event: dict[str, Any], _: object) -> dict[str, Any]:
    request = APIGatewayAuthorizerTokenEvent(event)
    scheme, _, token = request.authorization_token.partition(" ")
    link, arn = link_id(token), request.parsed_arn
    found = table.live_link(link) if scheme.lower() == "bearer" else None
    policy = APIGatewayAuthorizerResponse(
        link,
        arn.region,
        arn.aws_account_id,
        arn.api_id,
        arn.stage,
        {"link": link, "editorial": "yes" if found and found.has_editorial else "no"},
        partition=arn.partition,
    )
    if found:
        # The gateway keeps this policy for the token's next calls, so it names every link route.
        for method in ("GET", "POST"):
            policy.allow_route(method, "/link/*")
    else:
        policy.deny_all_routes()
    return policy.asdict()
