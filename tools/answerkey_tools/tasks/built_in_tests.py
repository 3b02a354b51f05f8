"""Writes a built-in problem's tests and answers, from its test plan or from a coach's inputs."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from answerkey.errors import InputError
from answerkey.operations.compare import disagreement
from answerkey.operations.plan import plan_of, subtasks_of, write_test
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey.testsets.files import Files
from answerkey.testsets.pairing import TestSet
from answerkey.text.limits import describe_broken_limit
from answerkey.text.reader import read
from answerkey.text.writer import write_input
from answerkey_tools import console
from answerkey_tools.files import write_file
from answerkey_tools.judge.testcase import Test


def write_planned_tests(problem: Problem, folder: Path) -> Iterator[Test]:
    for number, planned in enumerate(plan_of(problem)):
        data = write_test(problem, planned)
        yield solve_and_save_test(problem, planned.name, planned.reason, data, folder / str(number))


def solve_and_save_test(problem: Problem, name: str, reason: str, data: bytes, stem: Path) -> Test:
    """Solves and saves an input, as a test of every subtask whose limits the input meets."""
    test = _save(name, reason, stem, data, solve(problem, data))
    return replace(test, groups=subtasks_of(problem, data))


def copy_tests(problem: Problem, files: Files, test_set: TestSet, folder: Path) -> Iterator[Test]:
    """Copies a coach's tests. A faulty set is an error, since it would give wrong verdicts."""
    if test_set.faults:
        raise InputError(test_set.faults[0])
    for number, test in enumerate(test_set.tests):
        label = f"the test {quote(test.input, 200)}"
        try:
            data = files.read(test.input)
            answer = solve(problem, data)
            if test.has_answer and (difference := disagreement(answer, files.read(test.answer))):
                raise InputError(f"the set's answer disagrees with answerkey's in {difference}")
        except InputError as error:
            raise InputError(f"{label} is bad: {error}") from None
        parsed = read(problem.format, data)
        if parsed.notice:
            console.say(f"{label}: {parsed.notice}")
        if exceeded := describe_broken_limit(problem.format, parsed):
            console.say(f"{label} is past the judge's limits: {exceeded}")
        # A submission gets the input in the judge's layout, however the file was saved.
        data = write_input(problem.format, parsed)
        yield _save(test.input, "", folder / str(number), data, answer)


def _save(name: str, reason: str, stem: Path, data: bytes, answer: bytes) -> Test:
    test = Test(name, reason, stem.with_suffix(".in"), stem.with_suffix(".ans"))
    write_file(test.input, data)
    write_file(test.answer, answer)
    return test
