import pytest
from moto import mock_aws

from answerkey.aws.batch import consumer
from tests.support.cloud import Cloud


@pytest.fixture
def cloud(monkeypatch):
    with mock_aws():
        # moto answers inside the process, and knows each service by AWS's own host name.
        monkeypatch.delenv("AWS_ENDPOINT_URL")
        consumer.s3.cache_clear()
        yield Cloud()
