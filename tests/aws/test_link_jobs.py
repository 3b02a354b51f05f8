"""A link's job is solved once, however often its upload address is used."""

import pytest

from tests.aws.test_promise import BAD, Killed, good
from uploads import reconcile


class Job:
    """Counts the solves, and runs `meanwhile` in the middle of the next one."""

    def __init__(self, gateway, monkeypatch, base):
        self.gateway, self.token = gateway, gateway.new_token()
        self.form = gateway("POST", f"{base}/coffee-break/jobs", token=self.token).json()
        self.solves, self.meanwhile = 0, None
        answer_upload = reconcile.answer_upload

        def counted(*given):
            self.solves += 1
            answer = answer_upload(*given)
            action, self.meanwhile = self.meanwhile, None
            if action:
                action()
            return answer

        monkeypatch.setattr(reconcile, "answer_upload", counted)

    def put(self, data):
        return self.gateway.put(self.form, data)

    def deliver(self, event):
        batch = {"Records": [{"messageId": "1", "body": event}]}
        assert self.gateway.invoke("BatchFunction", batch) == {"batchItemFailures": []}

    def status(self):
        return self.gateway("GET", self.form["status_path"], token=self.token).json()


@pytest.fixture
def job(gateway, monkeypatch):
    return Job(gateway, monkeypatch, "/link")


@pytest.mark.parametrize(("first", "status"), [(good(1), "solved"), (BAD, "failed")])
def test_later_uploads_change_nothing(cloud, job, first, status):
    event = job.put(first)
    job.deliver(event)
    record = job.status()["record"]
    for data in (first, good(22), BAD):
        job.deliver(job.put(data))
    job.deliver(event)
    assert (job.solves, job.status()["status"], job.status()["record"]) == (1, status, record)
    assert cloud.end_delays() == []


def test_an_upload_during_the_solve_is_not_solved_beside_it(job):
    job.meanwhile = lambda: job.deliver(job.put(good(22)))
    job.deliver(job.put(good(1)))
    assert (job.solves, job.status()["download"]["bytes"]) == (1, len(b"1\n"))


def test_the_first_event_is_tried_again_after_a_kill(job):
    def kill():
        raise Killed

    job.meanwhile, event = kill, job.put(good(1))
    with pytest.raises(Killed):
        job.deliver(event)
    job.deliver(job.put(good(1)))
    assert job.status()["status"] == "solving"
    job.deliver(event)
    assert (job.solves, job.status()["status"]) == (2, "solved")


def test_an_iam_callers_job_follows_its_newest_upload(gateway, monkeypatch):
    job = Job(gateway, monkeypatch, "")
    job.deliver(job.put(good(1)))
    event = job.put(good(22))
    assert job.status()["status"] == "solving"
    job.deliver(event)
    assert (job.solves, job.status()["download"]["bytes"]) == (2, len(b"22\n"))
