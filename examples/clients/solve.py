"""python3 solve.py API_URL PROBLEM FILE. Needs boto3, requests and your usual AWS settings."""

import sys
from pathlib import Path

import boto3
import requests
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest

api, problem, file = sys.argv[1:]
url, data = f"{api}/{problem}/solve", Path(file).read_bytes()

session = boto3.Session()
request = AWSRequest("POST", url, data=data, headers={"Content-Type": "text/plain"})
SigV4Auth(session.get_credentials(), "execute-api", session.region_name).add_auth(request)

reply = requests.post(url, data, headers=dict(request.headers), timeout=60)
if not reply.ok:
    sys.exit(f"{reply.status_code}: {reply.text}")
print(reply.text, end="")
