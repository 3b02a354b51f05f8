"""`make soak`: many uploads and one large one, on the local stack."""

import hashlib
import json
import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import answerkey
from answerkey.aws import keys
from scripts.local_stack import LocalStack, local_stack, wait_for

UPLOADS = 2000


def main() -> int:
    with local_stack() as stack:
        right = many_uploads(stack) & one_large_upload(stack)
    return 0 if right else 1


def many_uploads(stack: LocalStack) -> bool:
    rng = random.Random(1)

    def valid_input() -> bytes:
        return b"1\n1000\n" + b" ".join(b"%d" % rng.randrange(10**9) for _ in range(1000))

    histories = {}
    for number in range(UPLOADS):
        first, bad = valid_input(), b"1\n2\n%d x\n" % number
        troubles = [[bad], [first, first], [first, valid_input()], [first, bad], [bad, first]]
        history = troubles[number // 10 % 5] if number % 10 == 0 else [first]
        histories[f"inputs/coffee-break/soak/{number}.in"] = history

    def upload(key: str) -> str:
        return [stack.put(key, data) for data in histories[key]][-1]

    started = time.perf_counter()
    with ThreadPoolExecutor(8) as pool:
        etags = dict(zip(histories, pool.map(upload, histories), strict=True))
    wait_for("a quiet queue", lambda: count_messages(stack, "UploadQueue") == 0, 1200)
    seconds = time.perf_counter() - started
    verdicts = Counter(verdict(stack, key, histories[key][-1], etags[key]) for key in histories)
    dead = count_messages(stack, "DeadLetterQueue")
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
    actual = record["source_etag"], record["status"], record["answer_sha256"]
    expected = etag, status, answer and hashlib.sha256(answer).hexdigest()
    return status if actual == expected and stack.get(keys.answer_key(key)) == answer else "stale"


def count_messages(stack: LocalStack, queue: str) -> int:
    sqs = stack.session.client("sqs")
    [url] = (url for url in sqs.list_queues()["QueueUrls"] if queue in url)
    attributes = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["All"])["Attributes"]
    return int(attributes["ApproximateNumberOfMessages"]) + int(
        attributes["ApproximateNumberOfMessagesNotVisible"]
    )


def one_large_upload(stack: LocalStack) -> bool:
    rng = random.Random(2)
    data = b"1\n10000000\n" + b" ".join(b"%d" % rng.randrange(10**8, 10**9) for _ in range(10**7))
    started = time.perf_counter()
    etag = stack.put("inputs/coffee-break/large.in", data)
    function_seconds = stack.record("coffee-break/large.in")["seconds"]
    seconds = time.perf_counter() - started
    outcome = verdict(stack, "inputs/coffee-break/large.in", data, etag)
    print(
        f"{len(data) / 1e6:.0f} MB: {outcome} in {seconds:.1f} s "
        f"({function_seconds:.1f} s to fetch and solve)"
    )
    return outcome == "solved"


if __name__ == "__main__":
    sys.exit(main())
