"""Runs a program on one test, and has what it prints judged."""

import math
import re
from dataclasses import replace
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Checker, Interactor
from answerkey_tools.judge.interaction import interact
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.mistakes import advice_on
from answerkey_tools.judge.results import Result, last_words
from answerkey_tools.judge.runner import Program, Runner, head_of

_IN_THREAD = re.compile(r"^(Exception in thread |thread .* panicked)", re.MULTILINE)
_ADVISED_ON = 1 << 20  # bytes from the start of the output and of the answer


def judge(
    runner: Runner, program: Program, limits: Limits, test: Test, checker: Checker | Interactor
) -> Result:
    if isinstance(checker, Interactor):
        result = interact(runner, program, limits, test, checker)
    else:
        result = _checked(runner, program, limits, test, checker)
    if program.sanitized and result.verdict is not Verdict.TIME_LIMIT:
        checked = judge(runner, program.sanitized, limits.for_sanitizer(), test, checker)
        if checked.verdict is Verdict.CRASH:
            return replace(checked, seconds=result.seconds, memory_mib=result.memory_mib)
    return result


def room_for(answer: Path) -> int:
    """The limit on the output where a problem states none."""
    return 2 * answer.stat().st_size + (1 << 20)


def _checked(
    runner: Runner, program: Program, limits: Limits, test: Test, checker: Checker
) -> Result:
    if limits.output_bytes == math.inf:
        limits = replace(limits, output_bytes=room_for(test.answer))
    result = runner.run(program, limits, test.input)
    output = runner.output.replace(runner.folder / "printed")  # the checker may use the runner
    if result.passed:
        result = _with_verdict(runner, program, result, checker(runner, test, output))
    if result.passed:
        return replace(result, errors="", output="")
    heads = head_of(output, _ADVISED_ON), head_of(test.answer, _ADVISED_ON)
    return replace(result, advice=advice_on(result, *heads))


def _with_verdict(runner: Runner, program: Program, ran: Result, checked: Result) -> Result:
    if not checked.passed:
        runner.require_room()
        if _IN_THREAD.search(ran.errors):  # it leaves the exit code 0
            runner.require_own_crash(program, ran)
            detail = last_words(ran.errors)
            return replace(ran, verdict=Verdict.CRASH, cause="an error in a thread", detail=detail)
    return ran.judged(checked)
