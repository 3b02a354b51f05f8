"""Times the overheads of a solve: the command's start, a cold start, and the handler's own work."""

import json
import os
import re
import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path

from answerkey import problems
from benchmarks.timing import ANSWERKEY, compare, print_comparison, print_headings, process, timing

LAYER = Path(".aws-sam/build/SharedLayer/python")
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
    if python := runpy.run_path("shared/build_layer.py")["find_python"]("3.13"):
        cold_start(python)
        handlers(python)
    else:
        print("The layer is for Python 3.13, which is missing, so its functions are not measured.")


def command_start() -> None:
    command = [ANSWERKEY, "solve", "coffee-break", "samples/coffee-break/1.in"]
    ours, bare = process(command), process([sys.executable, "-c", "pass"])
    figures = compare(timing(ours, 2), timing(bare, 2), turns=31)
    print_comparison("`answerkey solve` on a sample", "`python -c pass`", figures)


def cold_start(python: str) -> None:
    def cold(program: str) -> float:
        program = COLD.format([str(LAYER), "functions/coffee_break"], program)
        return 1000 * float(subprocess.check_output([python, "-BIS", "-c", program]).split()[-1])

    for way in ("api", "direct"):
        event = json.loads(Path(f"events/coffee-break/{way}.json").read_text())
        ours = partial(cold, f"import app; app.handler({event}, None)")
        figures = compare(ours, partial(cold, POWERTOOLS), turns=41)
        print_comparison(f"import and first answer, {way}", "importing Powertools", figures)


def handlers(python: str) -> None:
    """Times each handler in a new process, with the layer and the template's allocator settings."""
    [tunables] = re.findall(r"GLIBC_TUNABLES: (\S+)", Path("template.yaml").read_text())
    environment = os.environ | {"PYTHONPATH": str(LAYER), "GLIBC_TUNABLES": tunables}
    for name in problems.names():
        subprocess.run([python, "-Bm", "benchmarks.handler", name], env=environment, check=True)


if __name__ == "__main__":
    main()
