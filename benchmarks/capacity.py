"""`make capacity`: the handlers on their largest inputs, with a function's memory and clock.

Each call runs in a process of its own. The batch handler uses the local stack's S3.
"""

import base64
import gzip
import io
import json
import resource
import runpy
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Call = tuple[str, str, Any]  # a description, the function's folder, and the event
BUCKET = "unwatched"  # it has no queue, so only the measured process sees an upload


def main() -> int:
    from benchmarks.timing import print_headings, print_row
    from scripts.local_stack import local_stack

    def measure(calls: Iterator[Call], megabytes: int) -> Iterator[bool]:
        for name, function, event in calls:
            command = [sys.executable, "-m", __spec__.name, function, str(megabytes)]
            process = subprocess.run(
                command, input=json.dumps(event).encode(), capture_output=True, check=True
            )
            result, seconds, peak = json.loads(process.stdout.splitlines()[-1])
            if function == "batch":
                key = json.loads(event["Records"][0]["body"])["Records"][0]["s3"]["object"]["key"]
                record = f"results/{key.removeprefix('inputs/')}.json"
                result = json.load(stack.s3.get_object(Bucket=BUCKET, Key=record)["Body"])
            outcome = result["error"]["detail"][:30] if "error" in result else "done"
            print_row(name, megabytes, outcome, seconds, peak)
            cores = min(megabytes / 1769, 1)
            yield peak < megabytes and seconds / cores < (900 if function == "batch" else 29)

    with local_stack() as stack:
        stack.s3.create_bucket(Bucket=BUCKET)
        print_headings("call", "MB", "outcome", "processor seconds", "peak MiB")
        fits = [*measure(api_calls(), 512), *measure(small_uploads(stack.s3), 512)]
        fits += measure(large_uploads(stack.s3), 3008)
    return 0 if all(fits) else 1


def api_calls() -> Iterator[Call]:
    import answerkey
    from answerkey import problems
    from answerkey.operations.generate import generate

    def packed(text: bytes) -> str:
        return base64.b64encode(gzip.compress(text, 1)).decode()

    for name in problems.names():
        problem = problems.load(name)
        data = problem.format.write(*generate(problem, "largest", 1))
        answer = answerkey.solve(name, data)
        event = {"input_base64": packed(data), "at": problem.format.count.high}
        outputs = {"output_base64": packed(answer + b"1"), "answer_base64": packed(answer + b" ")}
        for operation in ("solve", "validate", "explain", "check"):
            fields = {**event, **outputs, "operation": operation}
            yield f"{operation} {name}, largest", name.replace("-", "_"), fields
    for count in (5_800_000, 6_000_000):
        event = {"input_base64": packed(b"1\n%d\n" % count + b"10 " * count), "at": count}
        yield f"explain, {count:,} rooms", "coffee_break", {**event, "operation": "explain"}


def small_uploads(s3: Any) -> Iterator[Call]:
    from answerkey import problems
    from answerkey.operations.generate import generate

    problem = problems.load("coffee-break")
    test = problem.format.write(*generate(problem, "uniform", 1))
    yield upload(
        s3, "100 Coffee Break tests of 10^6 rooms", "coffee-break/a.zip", zipped(test, 100)
    )
    # Two bytes in and twenty out for each number, so the time goes into compressing the answers.
    times = b"1 / 997\n9000000\n" + b"1 " * 9_000_000
    yield upload(s3, "9,000,000 times", "rate-limiter/a", times)
    yield upload(s3, "the slowest zip: 37 of those", "rate-limiter/a.zip", zipped(times, 37))
    yield upload(s3, "38 of those", "rate-limiter/b.zip", zipped(times, 38))


def large_uploads(s3: Any) -> Iterator[Call]:
    """Yields uploads with the most values and the most bytes that the service takes."""
    from answerkey.text.format import MAX_BYTES, MAX_VALUES

    rows = {
        "coffee-break": (b"1\n%d\n", b"400000000000 "),
        "mexanization": (b"1\n%d\n", b"0 "),
        "rate-limiter": (b"1 / 1\n%d\n", b"1800000000000000000 "),
    }
    for name, (first, value) in rows.items():
        data = (first % MAX_VALUES + value * MAX_VALUES).ljust(MAX_BYTES)
        yield upload(s3, f"512 MiB of {name}", f"{name}/large", data)
    data = (b"%d\n" % MAX_VALUES + b"1\n[9000000000000000000],\n" * MAX_VALUES).ljust(MAX_BYTES)
    yield upload(s3, "512 MiB of one-value cases in brackets", "coffee-break/large", data)


def zipped(test: bytes, copies: int) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(copies):
            archive.writestr(f"{number}.in", test)
    return packed.getvalue()


def upload(s3: Any, name: str, path: str, data: bytes) -> Call:
    s3.put_object(Bucket=BUCKET, Key=f"inputs/{path}", Body=data)
    s3_event = {"bucket": {"name": BUCKET}, "object": {"key": f"inputs/{path}"}}
    body = json.dumps({"Records": [{"eventName": "ObjectCreated:Put", "s3": s3_event}]})
    return name, "batch", {"Records": [{"messageId": "1", "body": body}]}


def run_handler(function: str, megabytes: int) -> None:
    """Runs one handler with its data capped, and prints its result, time and peak memory."""
    resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2)
    sys.path.insert(0, f"functions/{function}")
    handler = runpy.run_path(f"functions/{function}/app.py")["handler"]
    timeout, cores = 900 if function == "batch" else 29, min(megabytes / 1769, 1)
    context = SimpleNamespace(
        memory_limit_in_mb=megabytes,
        get_remaining_time_in_millis=lambda: 1000 * (timeout - time.process_time() / cores),
    )
    result = handler(json.load(sys.stdin), context)
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) >> 10
    print(json.dumps([result, time.process_time(), peak]))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        run_handler(sys.argv[1], int(sys.argv[2]))
    else:
        sys.exit(main())
