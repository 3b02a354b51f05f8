"""Marks the submissions of Kattis and Polygon packages, and holds each to its authors' label.

Where `verifyproblem` is installed, each is also held to its verdict and score, and both are timed.
It exits 1 if a submission disagrees. `verifyproblem` runs the package's code with no sandbox.
"""

import argparse
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from answerkey_tools.judge.languages import load
from benchmarks.labels import Submission, submissions_of
from benchmarks.timing import print_headings, print_row
from benchmarks.verifyproblem import Verified, verify

ANSWERKEY = [sys.executable, "-m", "answerkey"]
# verifyproblem runs Python on PyPy.
OPTIONS = ["--prefer", "pypy"] if shutil.which("pypy3") else []


@dataclass
class Comparison:
    submissions: int
    first: float  # the seconds of gradebook's first run
    second: float  # the seconds of its second run, which is cached
    theirs: float | None  # the seconds of verifyproblem
    disagreements: list[str]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+", type=Path, metavar="PACKAGE")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="for verifyproblem's results")
    parser.add_argument("--cpython", action="store_true", help="do not prefer PyPy")
    arguments = parser.parse_args()
    print_headings("package", "programs", "verifyproblem, s", "first, s", "as fast", "again, s")
    comparisons, refused = list[Comparison](), list[str]()
    for package in arguments.packages:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                comparison = compare(
                    package, Path(scratch), arguments.keep, [] if arguments.cpython else OPTIONS
                )
            except RefusedError as error:
                refused.append(str(error))
                continue
        comparisons.append(comparison)
        ratio = f"{comparison.theirs / comparison.first:.2f}×" if comparison.theirs else ""
        print_row(
            package.name,
            str(comparison.submissions),
            comparison.theirs or "",
            comparison.first,
            ratio,
            comparison.second,
        )
    disagreements = [line for comparison in comparisons for line in comparison.disagreements]
    print("", *refused, *disagreements, *summary(comparisons), sep="\n")
    return 1 if refused or disagreements else 0


class RefusedError(Exception):
    pass


def compare(package: Path, scratch: Path, keep: Path | None, options: list[str]) -> Comparison:
    """Only the submissions that `verifyproblem` also runs are timed."""
    submissions = [
        submission
        for submission in submissions_of(package, scratch)
        if has_our_language(submission)
    ]
    theirs = verify(package, keep)
    timed = [
        submission for submission in submissions if not theirs or submission.name in theirs.results
    ]
    hand_ins, out = scratch / "class", scratch / "out"
    command = [*ANSWERKEY, "gradebook", str(hand_ins), "--problem", str(package), *options]
    command += ["--out", str(out), "--student", r"(student\d+)"]
    copy_hand_ins(timed, submissions, hand_ins)
    first, second = seconds_of(command), seconds_of(command)
    copy_hand_ins(submissions, submissions, hand_ins)
    seconds_of(command)
    book = json.loads((out / "gradebook.json").read_bytes())
    marks = {
        student["name"]: next(iter(student["problems"].values())) for student in book["students"]
    }
    lines = []
    for number, submission in enumerate(submissions):
        mark = marks[f"student{number}"]
        faults = [
            *label_disagreements(submission, mark, package, options),
            *verifyproblem_disagreements(theirs, submission, mark),
        ]
        ours = f"{mark['verdict']} with {mark['points']} of {mark['max_points']}"
        lines += (
            [f"{package.name}/{submission.name}: {ours}; {'; '.join(faults)}"] if faults else []
        )
    return Comparison(len(submissions), first, second, theirs.seconds if theirs else None, lines)


def has_our_language(submission: Submission) -> bool:
    files = [submission.path, *submission.path.glob("*")]
    sources = (file for file in files if file.is_file() and file.suffix in load().endings)
    return any(not re.match(rb"#!.*python2", file.read_bytes()) for file in sources)


def copy_hand_ins(chosen: list[Submission], submissions: list[Submission], hand_ins: Path) -> None:
    for submission in chosen:
        folder = hand_ins / f"student{submissions.index(submission)}"
        folder.mkdir(parents=True, exist_ok=True)
        if submission.path.is_dir():
            shutil.copytree(submission.path, folder, dirs_exist_ok=True)
        else:
            shutil.copy(submission.path, folder)


def seconds_of(command: list[str]) -> float:
    started = time.perf_counter()
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    if "Students:" not in process.stdout:
        raise RefusedError(process.stderr.strip())
    return time.perf_counter() - started


def label_disagreements(
    submission: Submission, mark: dict[str, Any], package: Path, options: list[str]
) -> Iterator[str]:
    """A label covers all tests, so `grade` runs them all if the first failures do not fit it."""
    if submission.score is not None and not is_close(mark["points"], submission.score, 0.01):
        yield f"its source states {submission.score:g} points"
    verdicts = {mark["verdict"], *(group["verdict"] for group in mark["subtasks"])}
    is_full = mark["points"] == mark["max_points"]
    if submission.label_fits(verdicts, is_full=is_full):
        return
    with tempfile.TemporaryDirectory() as cache:
        command = [*ANSWERKEY, "grade", str(package), str(submission.path), "--json", *options]
        environment = {**os.environ, "XDG_CACHE_HOME": cache}
        process = subprocess.run(command, env=environment, capture_output=True, check=False)
    [graded, *_others] = json.loads(process.stdout)["submissions"]
    verdicts = {graded["verdict"], *(test["verdict"] for test in graded["tests"])}
    if not submission.label_fits(verdicts, is_full=is_full):
        yield f"its label does not fit {', '.join(sorted(verdicts))} ({graded['detail'][:100]})"


def verifyproblem_disagreements(
    theirs: Verified | None, submission: Submission, mark: dict[str, Any]
) -> Iterator[str]:
    if not (theirs and (result := theirs.results.get(submission.name))):
        return
    verdicts = {mark["verdict"], *(group["verdict"] for group in mark["subtasks"])}
    if result.score is None:
        agrees = mark["verdict"] in result.verdicts
    else:  # verifyproblem rounds the points, and says AC if a program earns any
        verdicts_agree = "accepted" in result.verdicts or verdicts & result.verdicts
        agrees = bool(verdicts_agree) and is_close(mark["points"], result.score, 0.5)
    if not agrees:
        yield f"verifyproblem says {result.summary}"


def is_close(points: float | None, other: float, tolerance: float) -> bool:
    return points is not None and math.isclose(points, other, abs_tol=tolerance)


def summary(comparisons: list[Comparison]) -> Iterator[str]:
    if not comparisons:
        return
    disagreeing = sum(len(comparison.disagreements) for comparison in comparisons)
    submissions = sum(comparison.submissions for comparison in comparisons)
    yield f"{disagreeing} of {submissions} submissions disagree, in {len(comparisons)} packages."
    if ratios := [
        comparison.theirs / comparison.first for comparison in comparisons if comparison.theirs
    ]:
        yield (
            f"On {len(ratios)} packages, gradebook is {geometric_mean(ratios):.2f}× as fast as "
            f"verifyproblem in the geometric mean, from {min(ratios):.2f}× to {max(ratios):.2f}×."
        )
    shares = [comparison.second / comparison.first for comparison in comparisons]
    yield (
        f"A second run takes {geometric_mean(shares):.1%} of the first in the geometric mean, and "
        f"at most {max(comparison.second for comparison in comparisons):.2f} s. "
        f"It is over a tenth on {sum(share > 0.1 for share in shares)}."
    )


if __name__ == "__main__":
    sys.exit(main())
