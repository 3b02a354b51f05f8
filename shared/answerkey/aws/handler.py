"""The Lambda handler that every problem shares."""

from collections.abc import Callable
from functools import cache
from typing import Any

from answerkey.aws.invoke import invoke
from answerkey.aws.telemetry import invocation
from answerkey.problems import Problem

Handler = Callable[[Any, Any], dict[str, Any]]


def handler_for(problem: Problem) -> Handler:
    @cache
    def api() -> Handler:
        # The router is half of a cold start, and a direct invoke has no use for it.
        from answerkey.aws.http import api_for

        return api_for(problem).resolve

    def handler(event: Any, context: Any) -> dict[str, Any]:
        with invocation(context):
            if isinstance(event, dict) and "httpMethod" in event:
                return api()(event, context)
            return invoke(problem, event, context)

    return handler
