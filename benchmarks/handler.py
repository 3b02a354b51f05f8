"""Times a handler on a request of 2 MB, against `solve` alone: handler.py PROBLEM."""

import base64
import json
import os
import runpy
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TextIO

import answerkey
from answerkey import problems
from benchmarks.timing import compare, print_comparison, timing
from benchmarks.workloads import workload

REQUESTS = {"coffee-break": "uniform", "mexanization": "ascending", "rate-limiter": "burst"}


def main(name: str, log: TextIO) -> None:
    problem = problems.load(name)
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
        with redirect_stdout(log):
            handler = runpy.run_path(f"functions/{problem.name.replace('-', '_')}/app.py")[
                "handler"
            ]
            result = handler(event, None)
            assert "output" in result or result["statusCode"] == 200
            ours, solving = (
                partial(handler, event, None),
                partial(answerkey.solve, problem.name, data),
            )
            figures = compare(timing(ours, 9), timing(solving, 9), turns=21)
        print_comparison(f"handler, 2 MB of {problem.name}, {way}", "`solve`", figures)


if __name__ == "__main__":
    with Path(os.devnull).open("w") as nowhere:
        main(sys.argv[1], nowhere)
