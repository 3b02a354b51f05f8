"""Runs a program on one test, and has the checker or the interactor judge it."""

import math
import re
from dataclasses import replace
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.checkers import Checker, Interactor
from answerkey_tools.judge.interaction import interact
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.mistakes import diagnose
from answerkey_tools.judge.results import Result, main_error_line
from answerkey_tools.judge.runner import Program, Runner, read_head
from answerkey_tools.judge.testcase import Test

_THREAD_ERROR = re.compile(r"^(Exception in thread |thread .* panicked)", re.MULTILINE)
_DIAGNOSED_BYTES = 1 << 20  # how much of the output and of the answer is searched for mistakes


def judge(
    runner: Runner, program: Program, limits: Limits, test: Test, checker: Checker | Interactor
) -> Result:
    if isinstance(checker, Interactor):
        result = interact(runner, program, limits, test, checker)
    else:
        result = _run_and_check(runner, program, limits, test, checker)
    if program.sanitized and result.verdict is not Verdict.TIME_LIMIT:
        sanitized_run = judge(runner, program.sanitized, limits.for_sanitizer(), test, checker)
        if sanitized_run.verdict is Verdict.CRASH:
            return replace(sanitized_run, seconds=result.seconds, memory_mib=result.memory_mib)
    return result


def default_output_limit(answer: Path) -> int:
    """Returns the limit on the output's size for a problem that states none."""
    return 2 * answer.stat().st_size + (1 << 20)


def _run_and_check(
    runner: Runner, program: Program, limits: Limits, test: Test, checker: Checker
) -> Result:
    if limits.output_bytes == math.inf:
        limits = replace(limits, output_bytes=default_output_limit(test.answer))
    result = runner.run(program, limits, test.input)
    output = runner.output.replace(runner.folder / "printed")  # The checker may reuse the runner.
    if result.passed:
        result = _apply_verdict(runner, program, result, checker(runner, test, output))
    if result.passed:
        return replace(result, errors="", output="")
    heads = read_head(output, _DIAGNOSED_BYTES), read_head(test.answer, _DIAGNOSED_BYTES)
    return replace(result, advice=diagnose(result, *heads))


def _apply_verdict(runner: Runner, program: Program, run: Result, checked: Result) -> Result:
    if not checked.passed:
        runner.require_disk_space()
        if _THREAD_ERROR.search(run.errors):  # An error in a thread leaves the exit code 0.
            runner.rule_out_machine_crash(program, run)
            detail = main_error_line(run.errors)
            return replace(run, verdict=Verdict.CRASH, cause="an error in a thread", detail=detail)
    return run.with_verdict(checked)
