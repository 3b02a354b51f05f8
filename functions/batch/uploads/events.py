"""Finds the uploads that an SQS message announces."""

import json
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


def uploads_in(body: str) -> list[Upload]:
    """Leaves out S3's test event, deletions, folder markers and other prefixes."""
    uploads = []
    notice = S3Event(json.loads(body))
    for record in notice.records if "Records" in notice else ():
        found = record.s3.get_object
        key, size = unquote_plus(found.key), found.get("size") or 0
        is_folder = key.endswith("/") and not size
        if "ObjectCreated" in record.event_name and key.startswith(INPUTS) and not is_folder:
            etag = found.etag.strip('"')
            uploads.append(Upload(record.s3.bucket.name, key, etag, size, found.version_id))
    return uploads
