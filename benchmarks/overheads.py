"""What surrounds a solve: the command's start, a cold start, and the handler's own work."""

import base64
import json
import os
import runpy
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import answerkey
from answerkey import problems
from benchmarks.timing import ANSWERKEY, compare, print_headings, print_row, process, timing
from benchmarks.workloads import workload

LAYER = Path(".aws-sam/build/SharedLayer/python")
REQUESTS = {"coffee-break": "uniform", "mexanization": "ascending", "rate-limiter": "burst"}
COLD = """
import sys, time
sys.path[:0] = {}
started = time.perf_counter()
{}
print(time.perf_counter() - started)
"""
POWERTOOLS = (
    "from aws_lambda_powertools import Logger, Metrics; "
    "from aws_lambda_powertools.event_handler import APIGatewayRestResolver"
)


def main() -> None:
    print_headings("what", "ms", "against", "ms", "ratio")
    command_start()
    cold_start()
    for problem in REQUESTS:
        handler_overhead(problems.load(problem))


def report(what: str, against: str, figures: tuple[float, float, float]) -> None:
    ours, theirs, ratio = figures
    print_row(what, ours, against, theirs, f"{ratio:.2f}×")


def command_start() -> None:
    command = [ANSWERKEY, "solve", "coffee-break", "samples/coffee-break/1.in"]
    ours, bare = process(command), process([sys.executable, "-c", "pass"])
    figures = compare(timing(ours, 2), timing(bare, 2), turns=31)
    report("`answerkey solve` on a sample", "`python -c pass`", figures)


def cold_start() -> None:
    python = runpy.run_path("shared/build_layer.py")["find_python"]("3.13")
    if not python:
        print("No Python 3.13, so the layer has no bytecode and a cold start is not measured.")
        return

    def cold(program: str) -> float:
        program = COLD.format([str(LAYER), "functions/coffee_break"], program)
        return 1000 * float(subprocess.check_output([python, "-BIS", "-c", program]).split()[-1])

    for way in ("api", "direct"):
        event = json.loads(Path(f"events/coffee-break/{way}.json").read_text())
        ours = partial(cold, f"import app; app.handler({event}, None)")
        figures = compare(ours, partial(cold, POWERTOOLS), turns=41)
        report(f"import and first answer, {way}", "importing Powertools", figures)


def handler_overhead(problem: problems.Problem) -> None:
    shape = problem.shapes[REQUESTS[problem.name]]
    data = workload(problem, shape, 2e6 / len(workload(problem, shape)))
    wrapped = {"input": data.decode()}

    def request(body: bytes, **headers: str) -> object:
        event = json.loads(Path(f"events/{problem.name}/api.json").read_text())
        return {
            **event,
            "body": base64.b64encode(body).decode(),
            "headers": headers,
            "multiValueHeaders": None,
        }

    events = {
        "text": request(data),
        "direct": wrapped,
        "JSON": request(json.dumps(wrapped).encode(), **{"Content-Type": "application/json"}),
        "gzip, deflate": request(data, **{"Accept-Encoding": "gzip, deflate"}),
        "exactly gzip": request(data, **{"Accept-Encoding": "gzip"}),
    }
    for way, event in events.items():
        with redirect_stdout(LOG):
            handler = runpy.run_path(f"functions/{problem.name.replace('-', '_')}/app.py")[
                "handler"
            ]
            result = handler(event, None)
            assert "output" in result or result["statusCode"] == 200
            ours, solving = (
                partial(handler, event, None),
                partial(answerkey.solve, problem.name, data),
            )
            figures = compare(timing(ours, 3), timing(solving, 3), turns=21)
        report(f"handler, 2 MB of {problem.name}, {way}", "`solve`", figures)


if __name__ == "__main__":
    with Path(os.devnull).open("w") as LOG:
        main()
