"""The output validators: the default one with its flags, and a package's own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Interactor
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner, head_of
from answerkey_tools.tasks.package import number_in, unsupported
from answerkey_tools.tasks.package_tools import JuryProgram, one_line
from answerkey_tools.tasks.tokens import TokenChecker

_ACCEPTED, _REJECTED = 42, 43
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


def default_validator(runner: Runner, test: Test, output: Path) -> Result:
    return tokens_by(test.arguments)(runner, test, output)


@cache
def tokens_by(flags: tuple[str, ...]) -> TokenChecker:
    tolerances, rest = dict[str, float](), iter(flags)
    for flag in rest:
        if flag in _TOLERANCES:
            tolerances |= dict.fromkeys(_TOLERANCES[flag], number_in(next(rest, ""), f"`{flag}`"))
        elif flag not in {"case_sensitive", "space_change_sensitive"}:
            raise unsupported(f"the flag {quote(flag)} of the default validator")
    return TokenChecker("case_sensitive" in flags, "space_change_sensitive" in flags, **tolerances)


@dataclass(frozen=True)
class Validator(Interactor):
    """It reads the output after the run, through `check`, or talks to the program."""

    tool: JuryProgram
    limits: Limits
    must_score: bool

    def program(self, test: Test, folder: Path) -> Program:
        words = test.input, test.answer, f"{folder}/", *test.arguments
        program = self.tool.called(*words, exit_codes=frozenset({_ACCEPTED, _REJECTED}))
        return replace(program, reads=(test.input, test.answer), folder=folder)

    def verdict(self, runner: Runner, test: Test, folder: Path, ended: Result) -> Result:
        def said(name: str) -> str:
            path = folder / name
            return one_line(head_of(path, 4096).decode(errors="replace")) if path.is_file() else ""

        message = said("judgeerror.txt") or said("judgemessage.txt")
        self.tool.require_ended(replace(ended, detail=message or ended.detail), test.name)
        if ended.exit_code == _REJECTED:
            hint = said("teammessage.txt")
            return Result(Verdict.WRONG_ANSWER, message or hint, hint=hint)
        if (folder / "nextpass.in").exists():
            raise self.tool.error("it asks for another pass, which answerkey does not support")
        written = [
            name for name in ("score.txt", "score_multiplier.txt") if (folder / name).exists()
        ]
        if not (written or self.must_score):
            return Result(Verdict.ACCEPTED, message)
        if len(written) != 1 or not math.isfinite(score := _number(said(written[0]))):
            raise self.tool.error("it did not write one score", test.name)
        return Result(Verdict.ACCEPTED, message, score=score, is_share=written != ["score.txt"])

    def check(self, runner: Runner, test: Test, output: Path) -> Result:
        with runner.new_folder() as folder:
            ended = runner.run(self.program(test, folder), self.limits, output)
            return self.verdict(runner, test, folder, ended)


@dataclass(frozen=True)
class AllOf:
    """A checker. Every validator must accept."""

    validators: Sequence[Validator]

    def __call__(self, runner: Runner, test: Test, output: Path) -> Result:
        for validator in self.validators:
            if not (result := validator.check(runner, test, output)).passed:
                break
        return result


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
