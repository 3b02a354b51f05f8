"""Finds a stack's API and bucket, and signs requests with the user's usual credentials."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import boto3
import botocore.session
import requests
from botocore import exceptions
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.config import Config
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from answerkey_tools.errors import CallError

CONNECTIONS = 16
# A throttled Lambda reaches the client as 500. Every route is safe to call twice.
RETRY = Retry(
    total=5,
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503),
    allowed_methods=None,
    raise_on_status=False,
)
_AWS_HOSTS = (".amazonaws.com", ".amazonaws.com.cn", ".api.aws")


class Stack:
    def __init__(self, name: str) -> None:
        settings = botocore.session.get_session()
        self.session = boto3.Session(botocore_session=settings)
        self.ca_bundle = settings.get_config_variable("ca_bundle")  # or AWS_CA_BUNDLE
        config = Config(
            connect_timeout=10, max_pool_connections=CONNECTIONS, retries={"mode": "standard"}
        )
        cloudformation = self.session.client("cloudformation", config=config)
        try:
            [stack] = cloudformation.describe_stacks(StackName=name)["Stacks"]
        except exceptions.ClientError as error:
            if error.response["Error"]["Code"] != "ValidationError":
                raise
            region = cloudformation.meta.region_name
            raise CallError(
                f"no stack `{name}` in {region}: check the name, profile and region"
            ) from None
        outputs = {item["OutputKey"]: item["OutputValue"] for item in stack.get("Outputs", [])}
        if not {"ApiUrl", "BucketName"} <= outputs.keys():
            raise CallError(f"the stack `{name}` has no ApiUrl and BucketName: is it answerkey's?")
        self.api = _api_url(outputs["ApiUrl"], cloudformation.meta.endpoint_url)
        self.outputs = outputs
        self.bucket = outputs["BucketName"]
        self.s3 = self.session.client("s3", config=config)

    def call(
        self, method: str, path: str, body: bytes = b"", headers: dict[str, str] | None = None
    ) -> requests.Response:
        # The gateway treats bodies as binary only when these two headers are there.
        headers = {"Content-Type": "text/plain", "Accept": "*/*", **(headers or {})}
        with requests.Session() as http:
            http.mount(self.api, HTTPAdapter(max_retries=RETRY))
            return http.request(
                method,
                self.api + path,
                data=body,
                headers=headers,
                auth=self._sign,
                verify=self.ca_bundle or True,
                timeout=(10, 60),
            )

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        signed = AWSRequest(request.method, request.url, data=request.body)
        credentials = self.session.get_credentials()
        assert credentials is not None  # `__init__` has already used them
        SigV4Auth(credentials, "execute-api", self.session.region_name).add_auth(signed)
        request.headers.update(signed.headers.items())
        return request

    def put(self, key: str, data: bytes) -> str:
        """Returns the new object's ETag."""
        return self.s3.put_object(Bucket=self.bucket, Key=key, Body=data)["ETag"].strip('"')

    def get(self, key: str) -> bytes | None:
        try:
            return self.s3.get_object(Bucket=self.bucket, Key=key)["Body"].read()
        except self.s3.exceptions.NoSuchKey:
            return None

    def etags(self, prefix: str) -> dict[str, str]:
        pages = self.s3.get_paginator("list_objects_v2").paginate(Bucket=self.bucket, Prefix=prefix)
        items = (item for page in pages for item in page.get("Contents", []))
        return {item["Key"]: item["ETag"].strip('"') for item in items}


@contextmanager
def connect(name: str, policy: str = "UserPolicyArn") -> Iterator[Stack]:
    """Yields the stack, and turns any AWS error inside the block into a one-line CallError."""
    try:
        yield Stack(name)
    except exceptions.NoCredentialsError:
        raise CallError("no AWS credentials: run `aws configure`, or set AWS_PROFILE") from None
    except exceptions.NoRegionError:
        raise CallError("no AWS region: set AWS_DEFAULT_REGION, or one in your profile") from None
    except exceptions.ClientError as error:
        if error.response["Error"].get("Code") in {"AccessDenied", "AccessDeniedException", "403"}:
            raise denied(error.operation_name, policy) from None
        raise CallError(str(error)) from None
    except (exceptions.BotoCoreError, requests.RequestException) as error:
        raise CallError(" ".join(str(error).split())) from None


def denied(action: str, policy: str = "UserPolicyArn") -> CallError:
    return CallError(f"no permission for {action}: ask for the policy in the stack's {policy}")


def _api_url(output: str, endpoint: str) -> str:
    """Returns the API's address. An emulator reports AWS's host, but serves under its own."""
    url = urlsplit(output)
    host = url.hostname or ""
    if host.endswith(_AWS_HOSTS) and not (urlsplit(endpoint).hostname or "").endswith(_AWS_HOSTS):
        return f"{endpoint.rstrip('/')}/_aws/execute-api/{host.split('.')[0]}{url.path.rstrip('/')}"
    return output.rstrip("/")
