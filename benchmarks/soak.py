"""`make soak`: many uploads, one large one, and the batch function's peak memory."""

import gzip
import hashlib
import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import answerkey
from answerkey.aws import keys
from answerkey.text.format import MAX_BYTES, MAX_VALUES
from scripts.local_stack import ROOT, LocalStack, local_stack, wait_for

UPLOADS = 2000
# The real handler in a process of its own, which reports its high-water mark in KiB.
MEASURED = """
import json, sys
from functions.batch.app import handler
handler({"Records": [{"messageId": "1", "body": sys.argv[1]}]}, None)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def main() -> int:
    with local_stack() as stack:
        right = many_uploads(stack) & one_large_upload(stack)
        if sys.platform == "linux":
            right &= peak_memory(stack)
    return 0 if right else 1


def many_uploads(stack: LocalStack) -> bool:
    rng = random.Random(1)

    def good() -> bytes:
        return b"1\n1000\n" + b" ".join(b"%d" % rng.randrange(10**9) for _ in range(1000))

    histories = {}
    for number in range(UPLOADS):
        first, bad = good(), b"1\n2\n%d x\n" % number
        troubles = [[bad], [first, first], [first, good()], [first, bad], [bad, first]]
        history = troubles[number // 10 % 5] if number % 10 == 0 else [first]
        histories[f"inputs/coffee-break/soak/{number}.in"] = history

    def upload(key: str) -> str:
        return [stack.put(key, data) for data in histories[key]][-1]

    started = time.perf_counter()
    with ThreadPoolExecutor(8) as pool:
        etags = dict(zip(histories, pool.map(upload, histories), strict=True))
    wait_for("a quiet queue", lambda: messages(stack, "UploadQueue") == 0, 1200)
    seconds = time.perf_counter() - started
    verdicts = Counter(verdict(stack, key, histories[key][-1], etags[key]) for key in histories)
    dead = messages(stack, "DeadLetterQueue")
    print(f"{UPLOADS} keys, {sum(map(len, histories.values()))} uploads, {seconds:.1f} s:", end=" ")
    print(
        *(f"{verdicts[name]} {name}," for name in ("solved", "failed", "lost", "stale")),
        dead,
        "dead",
    )
    return verdicts["lost"] + verdicts["stale"] + dead == 0


def verdict(stack: LocalStack, key: str, newest: bytes, etag: str) -> str:
    record = json.loads(stack.get(keys.record_key(key)) or "null")
    if record is None:
        return "lost"
    try:
        answer, status = answerkey.solve("coffee-break", newest), "solved"
    except answerkey.InputError:
        answer, status = None, "failed"
    found = record["source_etag"], record["status"], record["answer_sha256"]
    expected = etag, status, answer and hashlib.sha256(answer).hexdigest()
    return status if found == expected and stack.get(keys.answer_key(key)) == answer else "stale"


def messages(stack: LocalStack, queue: str) -> int:
    sqs = stack.session.client("sqs")
    [url] = (url for url in sqs.list_queues()["QueueUrls"] if queue in url)
    found = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["All"])["Attributes"]
    return int(found["ApproximateNumberOfMessages"]) + int(
        found["ApproximateNumberOfMessagesNotVisible"]
    )


def one_large_upload(stack: LocalStack) -> bool:
    rng = random.Random(2)
    data = b"1\n10000000\n" + b" ".join(b"%d" % rng.randrange(10**8, 10**9) for _ in range(10**7))
    started = time.perf_counter()
    etag = stack.put("inputs/coffee-break/large.in", data)
    inside = stack.record("coffee-break/large.in")["seconds"]
    seconds = time.perf_counter() - started
    found = verdict(stack, "inputs/coffee-break/large.in", data, etag)
    print(
        f"{len(data) / 1e6:.0f} MB: {found} in {seconds:.1f} s ({inside:.1f} s to fetch and solve)"
    )
    return found == "solved"


def largest_inputs() -> Iterator[tuple[str, str, bytes]]:
    """Each has the most values and the most bytes that the service takes."""
    one_case = b"1\n%d\n" % MAX_VALUES
    yield "one case", "coffee-break", (one_case + b"400000000000 " * MAX_VALUES).ljust(MAX_BYTES)
    yield "one case", "mexanization", (one_case + b"0 " * MAX_VALUES).ljust(MAX_BYTES)
    times = b"1 / 1\n%d\n" % MAX_VALUES + b"1800000000000000000 " * MAX_VALUES
    yield "one case", "rate-limiter", times.ljust(MAX_BYTES)
    lists = (b"%d\n" % MAX_VALUES + b"1\n[9000000000000000000],\n" * MAX_VALUES).ljust(MAX_BYTES)
    yield "a case a value, in brackets", "coffee-break", lists
    yield "the same, gzipped", "coffee-break", gzip.compress(lists, 1)


def peak_memory(stack: LocalStack) -> bool:
    bucket, right = "unwatched", True  # no queue, so only the measured process sees the upload
    stack.s3.create_bucket(Bucket=bucket)
    for number, (name, problem, data) in enumerate(largest_inputs()):
        key = f"inputs/{problem}/{number}"
        stack.s3.put_object(Bucket=bucket, Key=key, Body=data)
        upload = {"bucket": {"name": bucket}, "object": {"key": key}}
        event = json.dumps({"Records": [{"eventName": "ObjectCreated:Put", "s3": upload}]})
        started = time.perf_counter()
        printed = subprocess.check_output([sys.executable, "-c", MEASURED, event], cwd=ROOT)
        seconds, peak = time.perf_counter() - started, int(printed.split()[-1]) >> 10
        record = json.load(stack.s3.get_object(Bucket=bucket, Key=keys.record_key(key))["Body"])
        print(f"512 MiB of {problem}, {name}: {record['status']}, {seconds:.0f} s, {peak} MiB")
        right &= record["status"] == "solved"
        for spent in (key, keys.answer_key(key)):
            stack.s3.delete_object(Bucket=bucket, Key=spent)
    return right


if __name__ == "__main__":
    sys.exit(main())
