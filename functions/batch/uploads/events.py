"""Finds the uploads that an SQS message announces."""

import hashlib
import json
import os
from dataclasses import dataclass
from urllib.parse import unquote_plus

from aws_lambda_powertools.utilities.data_classes import S3Event

from answerkey.aws.keys import INPUTS


@dataclass(frozen=True)
class Upload:
    """A hint that a key needs attention. It may be late, repeated or already untrue."""

    bucket: str
    key: str
    etag: str
    size: int
    version: str | None
    # A hash that is the same for each delivery of one event, and differs for any other event.
    event: str = ""
    # A recheck is sent by a consumer that changed the results, and not by S3.
    is_recheck: bool = False

    @property
    def is_from_link(self) -> bool:
        return self.bucket == os.environ.get("LINK_BUCKET")


def recheck_message(bucket: str, key: str, etag: str, version: str | None) -> str:
    """Returns the body of a message that asks for another look at a key's results."""
    return json.dumps({"recheck": {"bucket": bucket, "key": key, "etag": etag, "version": version}})


def parse_uploads(body: str) -> list[Upload]:
    """Ignores S3's test event, deletions, folder markers and keys outside `inputs/`."""
    notification = S3Event(json.loads(body))
    if "recheck" in notification:
        return [Upload(**notification["recheck"], size=0, is_recheck=True)]
    if "Records" not in notification:
        return []
    uploads = []
    event = hashlib.sha256(body.encode()).hexdigest()
    for record in notification.records:
        s3_object = record.s3.get_object
        key, size = unquote_plus(s3_object.key), s3_object.get("size") or 0
        is_folder = key.endswith("/") and not size
        if "ObjectCreated" in record.event_name and key.startswith(INPUTS) and not is_folder:
            bucket, etag = record.s3.bucket.name, s3_object.etag.strip('"')
            uploads.append(Upload(bucket, key, etag, size, s3_object.version_id, event))
    return uploads
