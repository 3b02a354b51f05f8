"""Checks that a testlib checker follows testlib's convention, before any student is graded."""

from pathlib import Path

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.checkers import Interactor
from answerkey_tools.judge.errors import JudgeError
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.package import Package

_NONSENSE = b"-987654321\n"


def verify_checker(package: Package, pool: Pool) -> bool:
    """Raises if the checker is unusable, and returns whether it accepts nonsense on every test."""
    checker = package.task.checker()
    tests = package.task.tests()
    if isinstance(checker, Interactor) or not package.answers_are_outputs:
        return False

    def check(test: Test, output: Path) -> Result:
        with pool.runner() as runner:
            return checker(runner, test, output)

    if not package.runnable_accepted:
        for test in tests:
            _require_accepted(package, test, check(test, test.answer))
    nonsense = pool.builder.new_folder() / "output"
    nonsense.write_bytes(_NONSENSE)
    try:
        results = (check(test, nonsense) for test in tests)
        if not all(result.passed and result.score is None for result in results):
            return False
        on_answer = check(tests[0], tests[0].answer).detail
        on_nonsense = check(tests[0], nonsense).detail
    except JudgeError:  # A checker that crashes on nonsense does not accept it.
        return False
    if on_answer != on_nonsense:
        raise InputError(
            f"its checker says {quote(on_nonsense)} of a wrong output, and exits with 0, which "
            "means accepted: make it exit with 1 for a wrong answer"
        )
    return True


def _require_accepted(package: Package, test: Test, result: Result) -> None:
    if not result.passed:
        raise InputError(
            f"its checker rejects the answer to {quote(test.name, 200)} ({result.detail}), so "
            "nobody was marked: mend one of them, or add a solution"
        )
    if result.score is not None and not package.has_scoring:
        raise InputError("its checker gives points, and its tests have none: they are pass or fail")
