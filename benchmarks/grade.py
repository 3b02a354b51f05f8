"""Times `gradebook` on 30 hand-ins against a plain serial loop: grade.py [PROBLEM]."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, cycle, islice
from pathlib import Path

from answerkey import problems
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.tests import Test, planned_tests
from answerkey_tools.packages.library import solutions_of
from benchmarks.timing import print_headings, print_row

CLASS = 30


def main(name: str = "mexanization") -> None:
    problem = problems.load(name)
    solutions = solutions_of(problem)
    right = [solution for solution in solutions if solution.is_right]
    with tempfile.TemporaryDirectory() as scratch:
        hand_ins, out = Path(scratch, "class"), Path(scratch, "out")
        hand_ins.mkdir()
        for number, solution in enumerate(islice(chain(solutions, cycle(right)), CLASS)):
            hand_in(hand_ins, number, solution.source)
        command = [sys.executable, "-m", "answerkey", "gradebook", str(hand_ins)]

        def gradebook() -> None:
            subprocess.check_output([*command, "--problem", name, "--out", out])

        first, second = seconds_of(gradebook), seconds_of(gradebook)
        students = json.loads((out / "gradebook.json").read_bytes())["students"]
        sources = sorted(hand_ins.iterdir())
        hand_in(hand_ins, CLASS, right[0].source)
        late = seconds_of(gradebook)
        print_headings("problem", "first run, s", "second, s", "share", "one late hand-in, s")
        print_row(name, first, second, f"1/{first / second:.0f}", late)
        tests, looped = list(planned_tests(problem, Path(scratch))), dict[str, int]()
        plain = seconds_of(
            lambda: looped.update({s.stem: points_of(s, problem, tests) for s in sources})
        )
    same = sum(student["total"] == looped[student["name"]] for student in students)
    print_headings("problem", "serial loop, s", "to the first run", "same points")
    print_row(name, plain, f"{plain / first:.1f}×", f"{same} of {CLASS}")


def hand_in(folder: Path, number: int, source: Source) -> None:
    """A comment makes each one distinct, so none is spared its runs."""
    comment = f"\n{'#' if source.suffix == '.py' else '//'} {number}\n"
    (folder / f"student{number}{source.suffix}").write_bytes(source.code + comment.encode())


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def points_of(source: Path, problem: problems.Problem, tests: list[Test]) -> int:
    """What a coach would write: every test, no sandbox, and a timeout by the clock."""
    command = [sys.executable, "-IS", str(source)]
    if source.suffix == ".cpp":
        command = [str(source.with_suffix(""))]
        subprocess.run(["g++", "-std=gnu++20", "-O2", "-w", source, "-o", *command], check=True)
    lost = set[int]()
    for test in tests:
        output = b""
        with test.path.open("rb") as given, suppress(subprocess.SubprocessError):
            output = subprocess.check_output(
                command, stdin=given, stderr=subprocess.DEVNULL, timeout=problem.time_limit
            )
        if output.split() != test.read()[1].split():
            lost |= test.subtasks
    return sum(one.points for number, one in enumerate(problem.subtasks, 1) if number not in lost)


if __name__ == "__main__":
    main(*sys.argv[1:])
