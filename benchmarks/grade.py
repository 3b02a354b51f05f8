"""Times `answerkey grade` on 30 submissions against a plain serial loop: grade.py [PROBLEM]."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from answerkey import problems
from answerkey_tools.judge.tests import planned_tests
from answerkey_tools.packages.library import solutions_of
from benchmarks.timing import best_ms, print_headings, print_row


def main(name: str = "rate-limiter") -> None:
    problem = problems.load(name)
    solutions = solutions_of(problem)
    right = (solution for solution in solutions if solution.is_right)
    with tempfile.TemporaryDirectory() as tests, tempfile.TemporaryDirectory() as folder:
        count = len(list(planned_tests(problem, Path(tests))))
        for number, solution in enumerate(islice([*solutions, *islice(cycle(right), 30)], 30)):
            Path(folder, f"{number}{solution.source.suffix}").write_bytes(solution.source.code)
        command = [
            sys.executable,
            "-m",
            "answerkey",
            "grade",
            name,
            folder,
            "--tests",
            tests,
            "--json",
        ]
        graded: list[bytes] = []
        looped: dict[str, int] = {}
        ours, plain = best_ms(
            lambda: graded.append(subprocess.check_output(command)),
            partial(serial_loop, Path(folder), Path(tests), problem.time_limit, looped),
            rounds=1,
        )
    same = sum(one["passed"] == looped[one["name"]] for one in json.loads(graded[0])["submissions"])
    print_headings("problem", "runs", "`grade`, s", "serial loop, s", "ratio", "same scores")
    print_row(name, 30 * count, ours / 1000, plain / 1000, f"{plain / ours:.2f}×", f"{same} of 30")


def serial_loop(folder: Path, tests: Path, seconds: float, passed: dict[str, int]) -> None:
    """What a coach would write: no sandbox, no memory limit, and a timeout by the clock."""
    for source in sorted(folder.iterdir()):
        command = [sys.executable, "-I", str(source)]
        if source.suffix == ".cpp":
            command = [str(source.with_suffix(""))]
            subprocess.run(["g++", "-std=gnu++20", "-O2", "-w", source, "-o", *command], check=True)
        passed[source.name] = 0
        for test in tests.glob("*.in"):
            with test.open("rb") as given, suppress(subprocess.SubprocessError):
                output = subprocess.check_output(
                    command, stdin=given, stderr=subprocess.DEVNULL, timeout=seconds
                )
                passed[source.name] += (
                    output.split() == test.with_suffix(".ans").read_bytes().split()
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
