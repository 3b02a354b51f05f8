"""Times `gradebook` against `verifyproblem`, and on a class with a late hand-in."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import median

from answerkey import problems
from answerkey_tools.gradebook.cache import TESTS_FOLDER
from answerkey_tools.gradebook.folder import STATE_FOLDER
from answerkey_tools.judge.evaluate import Stop, evaluate
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.source import Source
from answerkey_tools.packages.library import solutions_of
from answerkey_tools.tasks.built_in import make_built_in_task
from benchmarks.timing import print_headings, print_row

ANSWERKEY = [sys.executable, "-m", "answerkey"]
VERIFYPROBLEM = Path(__file__).parents[1] / ".venvs/judges/bin/verifyproblem"
CLASS, ROUNDS = 30, 3


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        against_verifyproblem("rate-limiter", Path(scratch))
    with tempfile.TemporaryDirectory() as scratch:
        late_hand_in("mexanization", Path(scratch))


def against_verifyproblem(name: str, scratch: Path) -> None:
    """Times both tools, in turns, on the solutions in our own package, and prints the medians."""
    package, hand_ins = scratch / "package", scratch / "class"
    subprocess.run([*ANSWERKEY, "package", name, "--out", package], check=True, capture_output=True)
    hand_ins.mkdir()
    sources = sorted(package.glob("submissions/*/*"))
    for number, source in enumerate(sources):
        shutil.copy(source, hand_ins / f"student{number}{source.suffix}")
    verify = [str(VERIFYPROBLEM), str(package), "-p", "submissions", "-j", str(os.cpu_count())]
    rounds = []
    for turn in range(ROUNDS):
        theirs = seconds_of(lambda: subprocess.run(verify, check=True, capture_output=True))
        rounds.append((theirs, *time_first_run(hand_ins, name, scratch / f"out{turn}")))
    theirs, marks, ours = map(median, zip(*rounds, strict=True))
    print_headings("solutions", "verifyproblem, s", "marks, s", "with feedback, s", "as fast")
    print_row(f"{len(sources)} of {name}", theirs, marks, ours, f"{theirs / ours:.2f}×")


def late_hand_in(name: str, scratch: Path) -> None:
    """Times a rerun with one late hand-in, against `evaluate` on that hand-in alone."""
    problem, hand_ins, out = problems.load(name), scratch / "class", scratch / "out"
    solutions = solutions_of(problem)
    right = [solution for solution in solutions if solution.is_right]
    hand_ins.mkdir()
    for number, solution in enumerate(islice(chain(solutions, cycle(right)), CLASS)):
        write_hand_in(hand_ins, number, solution.source)
    marks, first = time_first_run(hand_ins, name, out)
    command = gradebook_command(hand_ins, name, out)
    second = seconds_of(lambda: subprocess.check_output(command))
    late, alone = [], []
    for number in range(CLASS, CLASS + ROUNDS):
        source = write_hand_in(hand_ins, number, right[0].source)
        late.append(seconds_of(lambda: subprocess.check_output(command)))
        alone.append(time_evaluation(source, problem, out))
    students = json.loads((out / "gradebook.json").read_bytes())["students"]
    assert [student["total"] for student in students[CLASS:]] == [100] * ROUNDS
    print_headings("class", "marks, s", "with feedback, s", "again, s", "one late, s", "its own, s")
    print_row(f"{CLASS} of {name}", marks, first, second, median(late), median(alone))


def gradebook_command(hand_ins: Path, name: str, out: Path) -> list[str]:
    return [*ANSWERKEY, "gradebook", str(hand_ins), "--problem", name, "--out", str(out)]


def time_first_run(hand_ins: Path, name: str, out: Path) -> tuple[float, float]:
    """Returns the seconds until the marks are written, and until the command ends."""
    started = time.perf_counter()
    with subprocess.Popen(
        gradebook_command(hand_ins, name, out), stdout=subprocess.DEVNULL
    ) as running:
        while running.poll() is None and not (out / "marks.csv").exists():
            time.sleep(0.05)
        marks = time.perf_counter() - started
    assert running.returncode == 0
    return marks, time.perf_counter() - started


def time_evaluation(source: Source, problem: problems.Problem, out: Path) -> float:
    task = make_built_in_task(problem, out / STATE_FOLDER / TESTS_FOLDER)
    task.tests()
    with closing(Pool(proved_sandbox())) as pool:
        return seconds_of(lambda: evaluate(pool, source, task, Stop.IN_EACH_GROUP))


def write_hand_in(folder: Path, number: int, source: Source) -> Source:
    """Writes a copy with a unique comment, so that `gradebook` cannot reuse another's results."""
    comment = f"\n{'#' if source.suffix == '.py' else '//'} {number}\n"
    copy = Source.single_file(f"student{number}{source.suffix}", source.code + comment.encode())
    (folder / copy.name).write_bytes(copy.code)
    return copy


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
