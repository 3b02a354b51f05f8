"""The three objects that belong to one key: the upload, its answer and its record."""

import json
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING, Any

from botocore.exceptions import ClientError

from answerkey.aws import keys
from uploads.events import Upload

if TYPE_CHECKING:
    from botocore.response import StreamingBody
    from mypy_boto3_s3 import S3Client

Record = dict[str, Any]


@dataclass(frozen=True)
class UploadVersion:
    """The newest upload of a key. `version` is None if every version of it was deleted."""

    etag: str
    version: str | None
    size: int = 0
    deleted: bool = False


@dataclass(frozen=True)
class State:
    """What was seen under a key. An ETag is None where there was no object."""

    record: Record
    record_etag: str | None
    answer_sha256: str | None
    answer_etag: str | None
    source: UploadVersion


def status_of(error: ClientError) -> int:
    return error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)


def is_missing(error: ClientError) -> bool:
    return error.response.get("Error", {}).get("Code") in {"404", "NoSuchKey", "NotFound"}


def lost_race(error: ClientError) -> bool:
    """Whether a conditional call failed because someone else changed the object."""
    return status_of(error) in {409, 412} or is_missing(error)


class Store:
    def __init__(self, s3: "S3Client", upload: Upload) -> None:
        self.s3, self.upload = s3, upload
        self.bucket, self.key = upload.bucket, upload.key
        self.answer_key, self.record_key = keys.answer_key(self.key), keys.record_key(self.key)

    def observe(self) -> State:
        """Reads the results before the source, so they are never newer than it."""
        return State(*self._record(), *self._answer(), self._source())

    def claim(self) -> bool:
        """Whether this upload's event is the first that came for the key.

        If two claim it at once, S3 refuses the loser, who reads the claim on asking again.
        """
        key, event = f"{self.record_key}.claim", self.upload.event.encode()
        try:
            return self.s3.get_object(Bucket=self.bucket, Key=key)["Body"].read() == event
        except ClientError as error:
            if not is_missing(error):
                raise
        self.s3.put_object(Bucket=self.bucket, Key=key, Body=event, **_only_over(None))
        return True

    def open(self, source: UploadVersion) -> "StreamingBody":
        found = self.s3.get_object(Bucket=self.bucket, Key=self.key, IfMatch=f'"{source.etag}"')
        return found["Body"]

    def publish(self, seen: State, record: Record, answer: IO[bytes] | None) -> None:
        """Replaces the results, but only those in `seen`: a slow consumer cannot undo a newer one.

        The old record goes first and the new one last, so no record describes another answer.
        """
        if seen.record_etag:
            self.s3.delete_object(Bucket=self.bucket, Key=self.record_key, IfMatch=seen.record_etag)
        if answer:
            self.s3.put_object(
                Bucket=self.bucket,
                Key=self.answer_key,
                Body=answer,
                ContentType="application/zip" if keys.is_zip(self.key) else "text/plain",
                Metadata={"sha256": record["answer_sha256"]},
                **_only_over(seen.answer_etag),
            )
        elif seen.answer_etag:
            self.s3.delete_object(Bucket=self.bucket, Key=self.answer_key, IfMatch=seen.answer_etag)
        self.s3.put_object(
            Bucket=self.bucket,
            Key=self.record_key,
            Body=json.dumps(record, indent=2).encode() + b"\n",
            ContentType="application/json",
            **_only_over(None),
        )

    def _record(self) -> tuple[Record, str | None]:
        try:
            found = self.s3.get_object(Bucket=self.bucket, Key=self.record_key)
        except ClientError as error:
            if is_missing(error):
                return {}, None
            raise
        try:
            record = json.loads(found["Body"].read())
        except ValueError:
            record = None
        return record if isinstance(record, dict) else {}, found["ETag"]

    def _answer(self) -> tuple[str | None, str | None]:
        found = self._head(self.answer_key) if keys.is_legal(self.answer_key) else None
        return (found["Metadata"].get("sha256", ""), found["ETag"]) if found else (None, None)

    def _source(self) -> UploadVersion:
        if found := self._head(self.key):
            return UploadVersion(
                found["ETag"].strip('"'), _version_of(found), found["ContentLength"]
            )
        # A key's own versions sort first, newest first, before any longer key's.
        pages = self.s3.get_paginator("list_object_versions")
        for page in pages.paginate(Bucket=self.bucket, Prefix=self.key):
            for version in page.get("Versions", []):
                if version["Key"] != self.key:
                    return UploadVersion(self.upload.etag, None, deleted=True)
                # One that is the latest was uploaded after the request above.
                deleted = not version["IsLatest"]
                return UploadVersion(
                    version["ETag"].strip('"'), _version_of(version), version["Size"], deleted
                )
        return UploadVersion(self.upload.etag, None, deleted=True)

    def _head(self, key: str) -> Any:
        try:
            return self.s3.head_object(Bucket=self.bucket, Key=key)
        except ClientError as error:
            if is_missing(error):
                return None
            raise


def _version_of(found: Any) -> str:
    """Tells two uploads of the same bytes apart, even if versioning has been turned off."""
    version = found.get("VersionId", "null")
    return str(found["LastModified"].isoformat() if version == "null" else version)


def _only_over(etag: str | None) -> Any:
    return {"IfMatch": etag} if etag else {"IfNoneMatch": "*"}
