"""Tries a testlib checker before any student's program, since it may follow another convention."""

from contextlib import suppress
from pathlib import Path

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Interactor
from answerkey_tools.judge.errors import JudgeError
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.tasks.package import Package

_NONSENSE = b"-987654321\n"


def try_checker(package: Package, pool: Pool) -> bool:
    """Whether it accepts nonsense on every test. It raises if the checker cannot be used."""
    checker, tests = package.task.checker(), package.task.tests()
    if isinstance(checker, Interactor) or not package.answers_are_outputs:
        return False

    def checked(test: Test, output: Path) -> Result:
        with pool.runner() as runner:
            return checker(runner, test, output)

    if not any(source.language for source in package.accepted):
        for test in tests:
            _require_accepted(package, test, checked(test, test.answer))
    (nonsense := pool.builder.new_folder() / "output").write_bytes(_NONSENSE)
    with suppress(JudgeError):  # a crash is no pass
        results = (checked(test, nonsense) for test in tests)
        if not all(result.passed and result.score is None for result in results):
            return False
        right, wrong = (checked(tests[0], path).detail for path in (tests[0].answer, nonsense))
        if right != wrong:
            raise InputError(
                f"its checker says {quote(wrong)} of a wrong output, and exits with 0, which means "
                "accepted: make it exit with 1 for a wrong answer"
            )
        return True
    return False


def _require_accepted(package: Package, test: Test, result: Result) -> None:
    if not result.passed:
        raise InputError(
            f"its checker rejects the answer to {quote(test.name, 200)} ({result.detail}), so "
            "nobody was marked: mend one of them, or add a solution"
        )
    if result.score is not None and not package.has_scoring:
        raise InputError("its checker gives points, and its tests have none: they are pass or fail")
