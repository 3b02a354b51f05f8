"""The queue's consumer."""

from functools import cache
from typing import TYPE_CHECKING, Any

import boto3
from aws_lambda_powertools.utilities.batch import (
    BatchProcessor,
    EventType,
    process_partial_response,
)
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from botocore.config import Config

from answerkey.aws.batch import settling
from answerkey.aws.batch.events import uploads_in
from answerkey.aws.batch.store import Store
from answerkey.aws.telemetry import invocation, logger, note

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client


@cache
def s3() -> "S3Client":
    config = Config(connect_timeout=5, read_timeout=30, retries={"mode": "standard"})
    return boto3.client("s3", config=config)


def handler(event: dict[str, Any], context: Any) -> Any:
    with invocation(context):
        processor = BatchProcessor(EventType.SQS, raise_on_entire_batch_failure=False)
        return process_partial_response(event, _solve, processor, context)


def _solve(record: SQSRecord) -> None:
    try:
        for upload in uploads_in(record.body):
            settling.solve(Store(s3(), upload))
    except Exception:
        logger.exception("The message will be retried", message_id=record.message_id)
        note("Retried", message_id=record.message_id)
        raise
