"""Finds the uploads that an SQS message announces."""

import json
from dataclasses import dataclass
from urllib.parse import unquote_plus

from answerkey.aws.keys import INPUTS


@dataclass(frozen=True)
class Upload:
    """A hint that a key needs attention. It may be late, repeated or already untrue."""

    bucket: str
    key: str
    etag: str
    size: int


def uploads_in(body: str) -> list[Upload]:
    """Leaves out S3's test event, deletions, folder markers and other prefixes."""
    uploads = []
    for record in json.loads(body).get("Records", []):
        found = record["s3"]["object"]
        key = unquote_plus(found["key"])
        size, etag = found.get("size", 0), found.get("eTag", "").strip('"')
        is_folder = key.endswith("/") and not size
        if "ObjectCreated" in record["eventName"] and key.startswith(INPUTS) and not is_folder:
            uploads.append(Upload(record["s3"]["bucket"]["name"], key, etag, size))
    return uploads
