"""An environment in which boto3 and SAM can reach nothing but loopback."""

import os
import sys

REGION = "us-east-1"
NOWHERE = "http://127.0.0.1:9"  # a closed port, for when MiniStack is not running


def settings(endpoint: str) -> dict[str, str]:
    return {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_REGION": REGION,
        "AWS_DEFAULT_REGION": REGION,
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "AWS_EC2_METADATA_DISABLED": "true",
        "SAM_CLI_TELEMETRY": "0",
        "NO_PROXY": "127.0.0.1,localhost",
        "no_proxy": "127.0.0.1,localhost",
    }


def enter(endpoint: str) -> None:
    """Drops the user's AWS settings from this process and its children, and sets dummy ones."""
    for name in list(os.environ):
        if name.startswith(("AWS_", "SAM_")):
            del os.environ[name]
    os.environ.update(settings(endpoint))


if __name__ == "__main__":  # runs a command in that environment
    enter(NOWHERE)
    os.environ.setdefault("PYTHON", sys.executable)
    os.execvp(sys.argv[1], sys.argv[1:])
