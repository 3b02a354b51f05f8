"""Jobs: an upload straight to S3, which the batch function answers."""

import hashlib
import json
import os
import re
import secrets
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError

from answerkey.aws import keys

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client

# A transfer must start within this time, and may then take longer.
UPLOAD_SECONDS = 120
DOWNLOAD_SECONDS = 60
# A job's ID has a random part and its check digits, and may have a language and a mark for a zip.
_ID = re.compile(r"([0-9a-f]{32})([0-9a-f]{16})(-[a-z]{2})?(-zip)?")


@cache
def s3() -> "S3Client":
    # By default, addresses name S3's global host, whose redirects a browser will not follow.
    style: Any = {"addressing_style": "path" if "AWS_ENDPOINT_URL" in os.environ else "virtual"}
    return boto3.client("s3", config=Config(signature_version="s3v4", s3=style))


def bucket_origin(bucket: str) -> str:
    url = urlsplit(s3().generate_presigned_url("head_bucket", {"Bucket": bucket}))
    return f"{url.scheme}://{url.netloc}"


@dataclass(frozen=True)
class Jobs:
    """One owner's jobs for one problem. Keys hold the owner, and none of the caller's text."""

    bucket: str
    problem: str
    owner: str
    solved_once: bool = False  # if true, a later upload does not make a job's record stale

    def create(self, *, is_zip: bool, max_bytes: int, language: str | None) -> dict[str, Any]:
        """Presigns a new job's upload. The batch function reads the language from the job's key."""
        random = secrets.token_hex(16)
        job = random + self._check_digits(random)
        if language:
            job += f"-{language}"
        if is_zip:
            job += "-zip"
        form = s3().generate_presigned_post(
            self.bucket,
            self._key(job),
            Conditions=[["content-length-range", 0, max_bytes]],
            ExpiresIn=UPLOAD_SECONDS,
        )
        return {
            "id": job,
            "upload": {**form, "max_bytes": max_bytes, "expires_in": UPLOAD_SECONDS},
        }

    def status(self, job: str) -> dict[str, Any] | None:
        """Returns None if this owner never made such a job."""
        if not self._owns(job):
            return None
        key = self._key(job)
        status: dict[str, Any] = {"id": job, "status": "waiting", "record": None, "download": None}
        if not (upload := self._head(key)):
            return status
        try:
            record = json.load(
                s3().get_object(Bucket=self.bucket, Key=keys.record_key(key))["Body"]
            )
        except s3().exceptions.NoSuchKey:
            return status | {"status": "solving"}
        if not self.solved_once and record.get("source_etag") != upload["ETag"].strip('"'):
            return status | {"status": "solving"}
        if record["answer_key"] and (answer := self._head(record["answer_key"])):
            status["download"] = self._presign_download(
                record["answer_key"], answer["ContentLength"]
            )
        return status | {"status": record["status"], "record": record}

    def read_input(self, job: str, max_bytes: int) -> bytes | None:
        """Returns the start of a job's input, or None if there is none."""
        if not self._owns(job):
            return None
        try:
            upload = s3().get_object(Bucket=self.bucket, Key=self._key(job))
        except s3().exceptions.NoSuchKey:
            return None
        return upload["Body"].read(max_bytes)

    def _owns(self, job: str) -> bool:
        match = _ID.fullmatch(job)
        return bool(match and match[2] == self._check_digits(match[1]))

    def _presign_download(self, key: str, size: int) -> dict[str, object]:
        name = f"{self.problem}-answers.zip" if keys.is_zip(key) else f"{self.problem}.out"
        disposition = f'attachment; filename="{name}"'
        parameters = {"Bucket": self.bucket, "Key": key, "ResponseContentDisposition": disposition}
        url = s3().generate_presigned_url("get_object", parameters, DOWNLOAD_SECONDS)
        return {"url": url, "bytes": size, "expires_in": DOWNLOAD_SECONDS}

    def _key(self, job: str) -> str:
        return f"{keys.INPUTS}{self.problem}/jobs/{self.owner}/{job.replace('-zip', '.zip')}"

    def _check_digits(self, random: str) -> str:
        """Ties an ID to its owner, so that a job is recognised before its upload has arrived."""
        return hashlib.sha256(f"{self.owner}/{self.problem}/{random}".encode()).hexdigest()[:16]

    def _head(self, key: str) -> Any:
        try:
            return s3().head_object(Bucket=self.bucket, Key=key)
        except ClientError as error:
            if error.response["Error"]["Code"] != "404":
                raise
            return None
