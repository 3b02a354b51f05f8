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
    first: float
    second: float
    theirs: float | None
    disagreements: list[str]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+", type=Path, metavar="PACKAGE")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="for verifyproblem's results")
    parser.add_argument("--cpython", action="store_true", help="do not prefer PyPy")
    given = parser.parse_args()
    print_headings("package", "programs", "verifyproblem, s", "first, s", "as fast", "again, s")
    found, refused = list[Comparison](), list[str]()
    for package in given.packages:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                one = compare(package, Path(scratch), given.keep, [] if given.cpython else OPTIONS)
            except RefusedError as error:
                refused.append(str(error))
                continue
        found.append(one)
        ratio = f"{one.theirs / one.first:.2f}×" if one.theirs else ""
        print_row(
            package.name, str(one.submissions), one.theirs or "", one.first, ratio, one.second
        )
    disagreements = [line for one in found for line in one.disagreements]
    print("", *refused, *disagreements, *summary(found), sep="\n")
    return 1 if refused or disagreements else 0


class RefusedError(Exception):
    pass


def compare(package: Path, scratch: Path, keep: Path | None, options: list[str]) -> Comparison:
    """Only the submissions that `verifyproblem` also runs are timed."""
    everyone = [one for one in submissions_of(package, scratch) if has_our_language(one)]
    theirs = verify(package, keep)
    timed = [one for one in everyone if not theirs or one.name in theirs.results]
    hand_ins, out = scratch / "class", scratch / "out"
    command = [*ANSWERKEY, "gradebook", str(hand_ins), "--problem", str(package), *options]
    command += ["--out", str(out), "--student", r"(student\d+)"]
    hand_in(timed, everyone, hand_ins)
    first, second = seconds_of(command), seconds_of(command)
    hand_in(everyone, everyone, hand_ins)
    seconds_of(command)
    book = json.loads((out / "gradebook.json").read_bytes())
    marks = {one["name"]: next(iter(one["problems"].values())) for one in book["students"]}
    lines = []
    for number, one in enumerate(everyone):
        mark = marks[f"student{number}"]
        faults = [*against_label(one, mark, package, options), *against(theirs, one, mark)]
        ours = f"{mark['verdict']} with {mark['points']} of {mark['max_points']}"
        lines += [f"{package.name}/{one.name}: {ours}; {'; '.join(faults)}"] if faults else []
    return Comparison(len(everyone), first, second, theirs.seconds if theirs else None, lines)


def has_our_language(submission: Submission) -> bool:
    files = [submission.path, *submission.path.glob("*")]
    sources = (one for one in files if one.is_file() and one.suffix in load().endings)
    return any(not re.match(rb"#!.*python2", one.read_bytes()) for one in sources)


def hand_in(chosen: list[Submission], everyone: list[Submission], hand_ins: Path) -> None:
    for one in chosen:
        folder = hand_ins / f"student{everyone.index(one)}"
        folder.mkdir(parents=True, exist_ok=True)
        if one.path.is_dir():
            shutil.copytree(one.path, folder, dirs_exist_ok=True)
        else:
            shutil.copy(one.path, folder)


def seconds_of(command: list[str]) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if "Students:" not in done.stdout:
        raise RefusedError(done.stderr.strip())
    return time.perf_counter() - started


def against_label(
    submission: Submission, mark: dict[str, Any], package: Path, options: list[str]
) -> Iterator[str]:
    """A label is about all of the tests. So where the first failures differ, `grade` runs them."""
    if submission.score is not None and not is_close(mark["points"], submission.score, 0.01):
        yield f"its source states {submission.score:g} points"
    verdicts = {mark["verdict"], *(group["verdict"] for group in mark["subtasks"])}
    is_full = mark["points"] == mark["max_points"]
    if submission.holds_for(verdicts, is_full=is_full):
        return
    with tempfile.TemporaryDirectory() as cache:
        command = [*ANSWERKEY, "grade", str(package), str(submission.path), "--json", *options]
        environment = {**os.environ, "XDG_CACHE_HOME": cache}
        done = subprocess.run(command, env=environment, capture_output=True, check=False)
    [graded, *_others] = json.loads(done.stdout)["submissions"]
    verdicts = {graded["verdict"], *(test["verdict"] for test in graded["tests"])}
    if not submission.holds_for(verdicts, is_full=is_full):
        yield f"its label does not fit {', '.join(sorted(verdicts))} ({graded['detail'][:100]})"


def against(theirs: Verified | None, submission: Submission, mark: dict[str, Any]) -> Iterator[str]:
    if not (theirs and (result := theirs.results.get(submission.name))):
        return
    verdicts = {mark["verdict"], *(group["verdict"] for group in mark["subtasks"])}
    if result.score is None:
        agrees = mark["verdict"] in result.verdicts
    else:  # it prints whole points, and calls a program that earns any accepted
        is_told_alike = "accepted" in result.verdicts or verdicts & result.verdicts
        agrees = bool(is_told_alike) and is_close(mark["points"], result.score, 0.5)
    if not agrees:
        yield f"verifyproblem says {result.said}"


def is_close(points: float | None, other: float, tolerance: float) -> bool:
    return points is not None and math.isclose(points, other, abs_tol=tolerance)


def summary(found: list[Comparison]) -> Iterator[str]:
    if not found:
        return
    disagreeing = sum(len(one.disagreements) for one in found)
    submissions = sum(one.submissions for one in found)
    yield f"{disagreeing} of {submissions} submissions disagree, in {len(found)} packages."
    if ratios := [one.theirs / one.first for one in found if one.theirs]:
        yield (
            f"On {len(ratios)} packages, gradebook is {geometric_mean(ratios):.2f}× as fast as "
            f"verifyproblem in the geometric mean, from {min(ratios):.2f}× to {max(ratios):.2f}×."
        )
    shares = [one.second / one.first for one in found]
    yield (
        f"A second run takes {geometric_mean(shares):.1%} of the first in the geometric mean, and "
        f"at most {max(one.second for one in found):.2f} s. It is over a tenth on "
        f"{sum(share > 0.1 for share in shares)}."
    )


if __name__ == "__main__":
    sys.exit(main())
