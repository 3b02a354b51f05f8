"""Decides when the queue delivers a message again."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import boto3
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from botocore.config import Config

from answerkey.aws.telemetry import logger

if TYPE_CHECKING:
    from mypy_boto3_sqs import SQSClient

HIDDEN_SECONDS, RENEW_SECONDS = 90, 30
DELAY_SECONDS = 900  # the function's timeout, and the longest delay that SQS allows


@cache
def sqs() -> "SQSClient":
    config = Config(connect_timeout=2, read_timeout=5, retries={"total_max_attempts": 2})
    return boto3.client("sqs", config=config)


@contextmanager
def keep_hidden(batch: list[SQSRecord]) -> Iterator[None]:
    """Hides the messages for a short time, again and again while the block runs.

    After a fault or a kill they come back within HIDDEN_SECONDS. The queue's own visibility
    timeout is far longer, since it must cover the function's.
    """
    # An event that was written by hand comes from no queue, so it cannot be hidden.
    queued = [message for message in batch if "eventSourceARN" in message]
    done = threading.Event()

    def hide() -> None:
        for message in queued:
            try:
                sqs().change_message_visibility(
                    QueueUrl=message.queue_url,
                    ReceiptHandle=message.receipt_handle,
                    VisibilityTimeout=HIDDEN_SECONDS,
                )
            except Exception as error:  # at worst a retry is late, or the work is done twice
                logger.warning("The message's visibility is unchanged", cause=repr(error))

    def renew() -> None:
        while not done.wait(RENEW_SECONDS):
            hide()

    hide()
    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


def send_later(body: str) -> None:
    """Sends a message that arrives after every invocation that is running now has ended."""
    queue = os.environ["UPLOAD_QUEUE"]
    sqs().send_message(QueueUrl=queue, MessageBody=body, DelaySeconds=DELAY_SECONDS)


def requeue(message: SQSRecord) -> bool:
    """Replaces the message by a new one with all its attempts left. Returns whether that worked."""
    try:
        sqs().send_message(QueueUrl=message.queue_url, MessageBody=message.body)
        sqs().delete_message(QueueUrl=message.queue_url, ReceiptHandle=message.receipt_handle)
    except Exception as error:
        logger.warning("The message could not be sent back", cause=repr(error))
        return False
    return True
