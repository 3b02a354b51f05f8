"""Runs checkers and interactors that follow testlib's arguments and exit codes."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.checkers import Checker, Interactor
from answerkey_tools.judge.results import Result, main_error_line
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.package_tools import PackageTool, one_line, tool_limits

MIN_OUTPUT_LIMIT = 64 << 20  # in bytes, for a problem that has a testlib checker
_INTERACTOR_OUTPUT = "output"
_ACCEPTED = 0
_CHECKER_FAILED = 3
_POINTS = 7
_REJECTED = {1, 2, 4, 8}  # These mean a wrong, malformed, overlong and truncated output.
_EXIT_CODES = {_ACCEPTED, _CHECKER_FAILED, _POINTS, *_REJECTED}
_SCORE = re.compile(r"^points (\d+(\.\d*)?([eE][+-]?\d\d?)?)", re.MULTILINE)
# A crash in Python, Java or Pascal has the exit code of a wrong answer, so its text must tell.
_CRASHED = re.compile(
    r"^(Traceback \(most recent call last\)|Exception in thread |Error: Could|Runtime error \d)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class TestlibChecker:
    tool: PackageTool
    gives_percent: bool = False  # The checker's score is a percentage of the test's points.

    def __call__(self, runner: Runner, test: Test, output: Path) -> Result:
        files = test.input, output, test.answer
        program = replace(self.tool.with_arguments(*files, exit_codes=_EXIT_CODES), reads=files)
        return _verdict(self.tool, test, runner.run(program, tool_limits()), self.gives_percent)


@dataclass(frozen=True)
class TestlibInteractor(Interactor):
    """If the interactor accepts, `checker` judges the file that the interactor wrote."""

    tool: PackageTool
    checker: Checker
    gives_percent: bool = False
    limits = tool_limits()

    def program(self, test: Test, folder: Path) -> Program:
        output = folder / _INTERACTOR_OUTPUT
        output.touch()
        program = self.tool.with_arguments(test.input, output, test.answer, exit_codes=_EXIT_CODES)
        return replace(program, reads=(test.input, test.answer), folder=folder)

    def verdict(self, runner: Runner, test: Test, folder: Path, tool_run: Result) -> Result:
        result = _verdict(self.tool, test, tool_run, self.gives_percent)
        if result.passed and result.score is None:
            return self.checker(runner, test, folder / _INTERACTOR_OUTPUT)
        return result


def _verdict(tool: PackageTool, test: Test, tool_run: Result, gives_percent: bool) -> Result:
    tool.require_clean_exit(tool_run, test.name)
    message = one_line(tool_run.errors)
    if message.startswith("partially correct"):  # The exit code is then a score, not a verdict.
        raise tool.error("it gives its score with `_pc`, which answerkey does not support")
    if tool_run.exit_code == _ACCEPTED:
        return Result(Verdict.ACCEPTED, one_line(f"{tool_run.output} {message}"))
    if _CRASHED.search(tool_run.errors):
        raise tool.error(main_error_line(tool_run.errors), test.name)
    if tool_run.exit_code in _REJECTED:
        return Result(Verdict.WRONG_ANSWER, message, hint=message)
    match = _SCORE.search(tool_run.errors)
    if tool_run.exit_code == _CHECKER_FAILED or not match:
        raise tool.error(message or f"exit code {tool_run.exit_code}", test.name)
    score = float(match[1])
    if score == 0:
        return Result(Verdict.WRONG_ANSWER, message, hint=message)
    if gives_percent:
        score /= 100
    return Result(Verdict.ACCEPTED, message, score=score, is_share=gives_percent)
