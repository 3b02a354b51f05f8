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

from answerkey.aws.capacity import Capacity
from answerkey.aws.telemetry import invocation, log_outcome, logger
from uploads import messages, reconcile
from uploads.events import parse_uploads
from uploads.store import Store

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client

ATTEMPTS = 5  # the queue's maxReceiveCount
_SWEEP_VISIBILITY_SECONDS = 180
_MIN_SECONDS_LEFT = 20  # no work starts with less time than this


@cache
def s3() -> "S3Client":
    config = Config(connect_timeout=5, read_timeout=30, retries={"mode": "standard"})
    return boto3.client("s3", config=config)


def handler(event: dict[str, Any], context: Any) -> Any:
    with invocation(context):
        capacity = Capacity(context, "BatchMemorySize", "use the answerkey command")
        return _sweep(capacity) if event.get("sweep") else _consume(event, capacity)


def _consume(event: dict[str, Any], capacity: Capacity) -> Any:
    """Solves a batch so that no message fails because of another. The template sends only one.

    An upload's limits assume nearly a whole invocation, so a message that would get less time is
    requeued as a new message. A kill fails the whole batch, so a message on its last attempt is
    also requeued, unless it runs first.
    """
    batch: list[SQSRecord] = []
    for message in sorted(map(SQSRecord, event["Records"]), key=_priority):
        is_requeued = batch and _is_last_attempt(message) and messages.requeue(message)
        if not is_requeued:
            batch.append(message)

    def solve(record: SQSRecord) -> None:
        if capacity.seconds_left() >= max(0.9 * capacity.seconds, _MIN_SECONDS_LEFT):
            _solve(record, capacity)
        elif not messages.requeue(record):
            raise TimeoutError("no time is left to start on this message")

    processor = BatchProcessor(EventType.SQS, raise_on_entire_batch_failure=False)
    with messages.keep_hidden(batch):
        records = [message.raw_event for message in batch]
        return process_partial_response({"Records": records}, solve, processor)


def _solve(message: SQSRecord, capacity: Capacity) -> None:
    if _is_last_attempt(message):  # a kill runs no code, so the failure is recorded beforehand
        _give_up(message.body, message.message_id)
    try:
        for upload in parse_uploads(message.body):
            reconcile.solve(Store(s3(), upload), capacity)
    except Exception:
        logger.exception("The message will be retried", message_id=message.message_id)
        log_outcome("Retried", message_id=message.message_id)
        raise


def _give_up(body: str, message_id: str) -> None:
    try:
        for upload in parse_uploads(body):
            reconcile.give_up(Store(s3(), upload))
    except Exception:
        logger.exception("No record could be written; a sweep tries again", message_id=message_id)


def _sweep(capacity: Capacity) -> dict[str, int]:
    """Records the dead letters that could not be recorded while S3 was down. It deletes none."""
    seen: set[str] = set()
    while capacity.seconds_left() > _MIN_SECONDS_LEFT:
        letters = messages.sqs().receive_message(
            QueueUrl=os.environ["DEAD_LETTER_QUEUE"],
            MaxNumberOfMessages=10,
            VisibilityTimeout=_SWEEP_VISIBILITY_SECONDS,
            WaitTimeSeconds=1,
        )
        new = [letter for letter in letters.get("Messages", []) if letter["MessageId"] not in seen]
        if not new:
            break
        for letter in new:
            _give_up(letter["Body"], letter["MessageId"])
            seen.add(letter["MessageId"])
    return {"dead_letters": len(seen)}


def _is_last_attempt(message: SQSRecord) -> bool:
    return int((message.get("attributes") or {}).get("ApproximateReceiveCount", 1)) >= ATTEMPTS


def _priority(message: SQSRecord) -> tuple[bool, int]:
    """Sorts a message on its last attempt first, and then the smallest uploads."""
    try:
        size = sum(upload.size for upload in parse_uploads(message.body))
    except (ValueError, LookupError, TypeError, AttributeError):
        size = 0  # a malformed message fails, and is reported, when its turn comes
    return not _is_last_attempt(message), size
