"""Checkers and interactors that are called as testlib's are."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Checker, Interactor
from answerkey_tools.judge.results import Result, last_words
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.tasks.package_tools import JuryProgram, limits_of_jury, one_line

OUTPUT_BYTES = 64 << 20  # the least limit on an output that such a checker reads
INTERACTORS_OUTPUT = "output"
_ACCEPTED, _FAILED, _POINTS = 0, 3, 7
_REJECTED = {1, 2, 4, 8}  # wrong, badly formed, with more after its end, and cut short
_EXIT_CODES = frozenset({_ACCEPTED, _FAILED, _POINTS, *_REJECTED})
_SCORE = re.compile(r"^points (\d+(\.\d*)?([eE][+-]?\d\d?)?)", re.MULTILINE)
# Python, Java and Pascal end an error of their own with the exit code of a wrong answer.
_CRASHED = re.compile(
    r"^(Traceback \(most recent call last\)|Exception in thread |Error: Could|Runtime error \d)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Testlib:
    """A checker."""

    tool: JuryProgram
    gives_percent: bool = False  # its points are a percentage of the test's

    def __call__(self, runner: Runner, test: Test, output: Path) -> Result:
        files = test.input, output, test.answer
        program = replace(self.tool.called(*files, exit_codes=_EXIT_CODES), reads=files)
        return _verdict(self.tool, test, runner.run(program, limits_of_jury()), self.gives_percent)


@dataclass(frozen=True)
class TestlibInteractor(Interactor):
    """If it accepts, the checker reads the file that it wrote."""

    tool: JuryProgram
    checker: Checker | None
    gives_percent: bool = False
    limits = limits_of_jury()

    def program(self, test: Test, folder: Path) -> Program:
        (output := folder / INTERACTORS_OUTPUT).touch()
        program = self.tool.called(test.input, output, test.answer, exit_codes=_EXIT_CODES)
        return replace(program, reads=(test.input, test.answer), folder=folder)

    def verdict(self, runner: Runner, test: Test, folder: Path, ended: Result) -> Result:
        own = _verdict(self.tool, test, ended, self.gives_percent)
        if own.passed and own.score is None and self.checker:
            return self.checker(runner, test, folder / INTERACTORS_OUTPUT)
        return own


def _verdict(tool: JuryProgram, test: Test, ended: Result, gives_percent: bool) -> Result:
    tool.require_ended(ended, test.name)
    said, code = one_line(ended.errors), ended.exit_code
    if said.startswith("partially correct"):  # its exit code is then the score, and may be any
        raise tool.error("it gives its score with `_pc`, which answerkey does not support")
    if code == _ACCEPTED:
        return Result(Verdict.ACCEPTED, one_line(f"{ended.output} {said}"))
    if _CRASHED.search(ended.errors):
        raise tool.error(last_words(ended.errors), test.name)
    if code in _REJECTED:
        return Result(Verdict.WRONG_ANSWER, said, hint=said)
    if code == _FAILED or not (found := _SCORE.search(ended.errors)):
        raise tool.error(said or f"exit code {code}", test.name)
    if not (score := float(found[1])):
        return Result(Verdict.WRONG_ANSWER, said, hint=said)
    score = score / 100 if gives_percent else score
    return Result(Verdict.ACCEPTED, said, score=score, is_share=gives_percent)
