"""The queue's consumer, and the scheduled sweep of its dead letters."""

import os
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

from answerkey.aws.telemetry import invocation, log_outcome, logger
from uploads import reconcile
from uploads.events import uploads_in
from uploads.store import Store

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client

ATTEMPTS = 5  # the queue's maxReceiveCount
_SWEEP_HIDES_SECONDS, _SWEEP_RESERVE_MS = 180, 20_000


@cache
def s3() -> "S3Client":
    config = Config(connect_timeout=5, read_timeout=30, retries={"mode": "standard"})
    return boto3.client("s3", config=config)


def handler(event: dict[str, Any], context: Any) -> Any:
    with invocation(context):
        if event.get("sweep"):
            return _sweep(context)
        # A kill runs no code, so a last attempt records its failure first and then tries to
        # replace it. Small uploads go first, ahead of any that could take the batch down.
        messages = sorted(event["Records"], key=_size)
        for message in messages:
            if int(message.get("attributes", {}).get("ApproximateReceiveCount", 1)) >= ATTEMPTS:
                _give_up(message["body"], message["messageId"])
        processor = BatchProcessor(EventType.SQS, raise_on_entire_batch_failure=False)
        return process_partial_response({"Records": messages}, _solve, processor, context)


def _solve(record: SQSRecord) -> None:
    try:
        for upload in uploads_in(record.body):
            reconcile.solve(Store(s3(), upload))
    except Exception:
        logger.exception("The message will be retried", message_id=record.message_id)
        log_outcome("Retried", message_id=record.message_id)
        raise


def _give_up(body: str, message_id: str) -> None:
    try:
        for upload in uploads_in(body):
            reconcile.give_up(Store(s3(), upload))
    except Exception:
        logger.exception("No record could be written; a sweep tries again", message_id=message_id)


def _sweep(context: Any) -> dict[str, int]:
    """Records the dead letters that could not be recorded while S3 was down. It deletes none."""
    sqs, seen = boto3.client("sqs"), 0
    while context.get_remaining_time_in_millis() > _SWEEP_RESERVE_MS:
        letters = sqs.receive_message(
            QueueUrl=os.environ["DEAD_LETTER_QUEUE"],
            MaxNumberOfMessages=10,
            VisibilityTimeout=_SWEEP_HIDES_SECONDS,
            WaitTimeSeconds=1,
        ).get("Messages", [])
        if not letters:
            break
        for letter in letters:
            _give_up(letter["Body"], letter["MessageId"])
        seen += len(letters)
    return {"dead_letters": seen}


def _size(message: dict[str, Any]) -> int:
    try:
        return sum(upload.size for upload in uploads_in(message["body"]))
    except (ValueError, LookupError, TypeError, AttributeError):
        return 0  # it fails, and is reported, in its turn
