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


def is_missing(error: ClientError) -> bool:
    return error.response.get("Error", {}).get("Code") in {"404", "NoSuchKey", "NotFound"}


def lost_race(error: ClientError) -> bool:
    """Whether a conditional call failed because someone else changed the object."""
    status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
    return status in {409, 412} or is_missing(error)


class Store:
    def __init__(self, s3: "S3Client", upload: Upload) -> None:
        self.s3 = s3
        self.upload = upload
        self.bucket = upload.bucket
        self.key = upload.key
        self.answer_key = keys.answer_key(self.key)
        self.record_key = keys.record_key(self.key)

    def observe(self) -> State:
        """Reads the results before the upload, so the results are never the newer of the two."""
        return State(*self._read_record(), *self._read_answer(), self._read_source())

    def claim(self) -> bool:
        """Claims the key for this upload's event. Returns whether that event was the first to come.

        If two events claim the key at once, S3 refuses the loser, which reads the claim on a retry.
        """
        key = f"{self.record_key}.claim"
        event = self.upload.event.encode()
        try:
            return self.s3.get_object(Bucket=self.bucket, Key=key)["Body"].read() == event
        except ClientError as error:
            if not is_missing(error):
                raise
        self.s3.put_object(Bucket=self.bucket, Key=key, Body=event, **_write_condition(None))
        return True

    def open(self, source: UploadVersion) -> "StreamingBody":
        response = self.s3.get_object(Bucket=self.bucket, Key=self.key, IfMatch=f'"{source.etag}"')
        return response["Body"]

    def publish(self, seen: State, record: Record, answer: IO[bytes] | None) -> None:
        """Replaces only the results in `seen`, so that a slow consumer cannot undo newer results.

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
                **_write_condition(seen.answer_etag),
            )
        elif seen.answer_etag:
            self.s3.delete_object(Bucket=self.bucket, Key=self.answer_key, IfMatch=seen.answer_etag)
        self.s3.put_object(
            Bucket=self.bucket,
            Key=self.record_key,
            Body=json.dumps(record, indent=2).encode() + b"\n",
            ContentType="application/json",
            **_write_condition(None),
        )

    def _read_record(self) -> tuple[Record, str | None]:
        try:
            response = self.s3.get_object(Bucket=self.bucket, Key=self.record_key)
        except ClientError as error:
            if is_missing(error):
                return {}, None
            raise
        try:
            record = json.loads(response["Body"].read())
        except ValueError:
            record = None
        if not isinstance(record, dict):
            record = {}
        return record, response["ETag"]

    def _read_answer(self) -> tuple[str | None, str | None]:
        """Returns the answer's checksum and ETag."""
        if keys.is_legal(self.answer_key) and (response := self._head(self.answer_key)):
            return response["Metadata"].get("sha256", ""), response["ETag"]
        return None, None

    def _read_source(self) -> UploadVersion:
        if response := self._head(self.key):
            return UploadVersion(
                response["ETag"].strip('"'), _version_of(response), response["ContentLength"]
            )
        # A key's own versions sort first, newest first, before any longer key's.
        pages = self.s3.get_paginator("list_object_versions")
        for page in pages.paginate(Bucket=self.bucket, Prefix=self.key):
            for version in page.get("Versions", []):
                if version["Key"] != self.key:
                    return UploadVersion(self.upload.etag, None, deleted=True)
                # If this version is the latest, it was uploaded after the HEAD request above.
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


def _version_of(metadata: Any) -> str:
    """Tells two uploads of the same bytes apart, even if versioning has been turned off."""
    version = metadata.get("VersionId", "null")
    return str(metadata["LastModified"].isoformat() if version == "null" else version)


def _write_condition(etag: str | None) -> Any:
    """Lets a write replace only the object with this ETag, or with None, only create an object."""
    return {"IfMatch": etag} if etag else {"IfNoneMatch": "*"}
