"""Writes out a built-in problem's tests with their answers: its plan's, or a coach's own."""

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
from answerkey.text.limits import past_limits
from answerkey.text.reader import read
from answerkey.text.writer import write_input
from answerkey_tools import console
from answerkey_tools.files import write_file
from answerkey_tools.judge.cases import Test


def planned_tests(problem: Problem, folder: Path) -> Iterator[Test]:
    for number, planned in enumerate(plan_of(problem)):
        data = write_test(problem, planned)
        yield new_test(problem, planned.name, planned.reason, data, folder / str(number))


def new_test(problem: Problem, name: str, reason: str, data: bytes, stem: Path) -> Test:
    """It counts for every subtask whose limits it keeps."""
    test = Test(name, reason, *_save(stem, data, solve(problem, data)))
    return replace(test, groups=subtasks_of(problem, data))


def tests_in(problem: Problem, files: Files, found: TestSet, folder: Path) -> Iterator[Test]:
    """A fault of the set is an error, since it would fail right submissions or pass wrong ones."""
    if found.faults:
        raise InputError(found.faults[0])
    for number, test in enumerate(found.tests):
        which = f"the test {quote(test.input, 200)}"
        try:
            data = files.read(test.input)
            answer = solve(problem, data)
            if test.has_answer and (difference := disagreement(answer, files.read(test.answer))):
                raise InputError(f"the set's answer disagrees with answerkey's in {difference}")
        except InputError as error:
            raise InputError(f"{which} is bad: {error}") from None
        given = read(problem.format, data)
        if given.notice:
            console.say(f"{which}: {given.notice}")
        if passed := past_limits(problem.format, given):
            console.say(f"{which} is past the judge's limits: {passed}")
        # A submission reads the judge's layout, however the file was saved.
        data = write_input(problem.format, given)
        yield Test(test.input, "", *_save(folder / str(number), data, answer))


def _save(stem: Path, data: bytes, answer: bytes) -> tuple[Path, Path]:
    paths = stem.with_suffix(".in"), stem.with_suffix(".ans")
    write_file(paths[0], data)
    write_file(paths[1], answer)
    return paths
