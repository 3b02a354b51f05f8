"""Logs and metrics. They never contain an input or an error's text, which quotes the input."""

from collections.abc import Iterator
from contextlib import contextmanager

from aws_lambda_powertools import Logger, Metrics
from aws_lambda_powertools.metrics import MetricUnit

from answerkey.operations.solve import COMPILED
from answerkey.version import VERSION

# By default the logger tries to parse each message as JSON, and none of ours is JSON.
logger = Logger(service="answerkey", json_deserializer=str, utc=True)
metrics = Metrics(namespace="answerkey", service="answerkey")


@contextmanager
def invocation(context: object) -> Iterator[None]:
    """Tags the logs of one invocation, and sends its metrics at the end."""
    request_id = getattr(context, "aws_request_id", None)
    logger.append_keys(request_id=request_id, release=VERSION, compiled=COMPILED)
    try:
        yield
    finally:
        if metrics.metric_set:
            metrics.flush_metrics()


def log_outcome(outcome: str, **facts: object) -> None:
    """Writes one log line, and adds 1 to the metric that `outcome` names."""
    logger.info(outcome, extra=facts, stacklevel=3)
    metrics.add_metric(name=outcome, unit=MetricUnit.Count, value=1)
