"""The tests that submissions are graded on, each with its answer computed once."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from answerkey.errors import InputError, quote
from answerkey.operations.compare import disagreement
from answerkey.operations.plan import plan_of, subtasks_of, write_test
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.testsets.files import Files
from answerkey.testsets.pairing import TestSet
from answerkey.text.limits import past_limits
from answerkey.text.reader import read
from answerkey.text.writer import write_input
from answerkey_tools import console


@dataclass(frozen=True)
class Test:
    """It is kept on disk, since a whole set may not fit in memory."""

    name: str
    reason: str
    path: Path
    subtasks: frozenset[int] = frozenset()  # those that it counts for, numbered from 1

    @property
    def size(self) -> int:
        return self.path.stat().st_size + self.path.with_suffix(".ans").stat().st_size

    def read(self) -> tuple[bytes, bytes]:
        """The input and the answer."""
        return self.path.read_bytes(), self.path.with_suffix(".ans").read_bytes()


def planned_tests(problem: Problem, folder: Path) -> Iterator[Test]:
    for number, planned in enumerate(plan_of(problem)):
        data = write_test(problem, planned)
        test = Test(
            planned.name, planned.reason, folder / f"{number}.in", subtasks_of(problem, data)
        )
        yield _save(test, data, solve(problem, data))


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
        yield _save(Test(test.input, "", folder / f"{number}.in"), data, answer)


def _save(test: Test, data: bytes, answer: bytes) -> Test:
    test.path.write_bytes(data)
    test.path.with_suffix(".ans").write_bytes(answer)
    return test
