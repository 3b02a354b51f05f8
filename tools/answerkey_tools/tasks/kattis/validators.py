"""Runs the output validators: the default validator with its flags, and a package's own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey_tools.judge.checkers import Interactor
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner, read_head
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.package import float_or_nan, parse_number, unsupported
from answerkey_tools.tasks.package_tools import PackageTool, one_line
from answerkey_tools.tasks.tokens import TokenChecker

_ACCEPTED = 42
_REJECTED = 43
_SCORE_FILES = ("score.txt", "score_multiplier.txt")
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


def default_validator(runner: Runner, test: Test, output: Path) -> Result:
    return token_checker_for(test.arguments)(runner, test, output)


@cache
def token_checker_for(flags: tuple[str, ...]) -> TokenChecker:
    tolerances: dict[str, float] = {}
    remaining = iter(flags)
    for flag in remaining:
        if flag in _TOLERANCES:
            tolerance = parse_number(next(remaining, ""), f"`{flag}`")
            tolerances |= dict.fromkeys(_TOLERANCES[flag], tolerance)
        elif flag not in {"case_sensitive", "space_change_sensitive"}:
            raise unsupported(f"the flag {quote(flag)} of the default validator")
    return TokenChecker("case_sensitive" in flags, "space_change_sensitive" in flags, **tolerances)


@dataclass(frozen=True)
class Validator(Interactor):
    """A package's validator is an interactor, or reads a finished output through `check`."""

    tool: PackageTool
    limits: Limits
    must_score: bool

    def program(self, test: Test, folder: Path) -> Program:
        arguments = test.input, test.answer, f"{folder}/", *test.arguments
        program = self.tool.with_arguments(*arguments, exit_codes=(_ACCEPTED, _REJECTED))
        return replace(program, reads=(test.input, test.answer), folder=folder)

    def verdict(self, runner: Runner, test: Test, folder: Path, tool_run: Result) -> Result:
        def read_feedback(name: str) -> str:
            path = folder / name
            return (
                one_line(read_head(path, 4096).decode(errors="replace")) if path.is_file() else ""
            )

        message = read_feedback("judgeerror.txt") or read_feedback("judgemessage.txt")
        tool_run = replace(tool_run, detail=message or tool_run.detail)
        self.tool.require_clean_exit(tool_run, test.name)
        if tool_run.exit_code == _REJECTED:
            hint = read_feedback("teammessage.txt")
            return Result(Verdict.WRONG_ANSWER, message or hint, hint=hint)
        if (folder / "nextpass.in").exists():
            raise self.tool.error("it asks for another pass, which answerkey does not support")
        written = [name for name in _SCORE_FILES if (folder / name).exists()]
        if not (written or self.must_score):
            return Result(Verdict.ACCEPTED, message)
        score = float_or_nan(read_feedback(written[0])) if len(written) == 1 else math.nan
        if not math.isfinite(score):
            raise self.tool.error("it did not write one score", test.name)
        return Result(Verdict.ACCEPTED, message, score=score, is_share=written != ["score.txt"])

    def check(self, runner: Runner, test: Test, output: Path) -> Result:
        with runner.new_folder() as folder:
            tool_run = runner.run(self.program(test, folder), self.limits, output)
            return self.verdict(runner, test, folder, tool_run)


@dataclass(frozen=True)
class CombinedValidator:
    """This checker accepts an output only if every validator does."""

    validators: Sequence[Validator]

    def __call__(self, runner: Runner, test: Test, output: Path) -> Result:
        for validator in self.validators:
            result = validator.check(runner, test, output)
            if not result.passed:
                break
        return result
