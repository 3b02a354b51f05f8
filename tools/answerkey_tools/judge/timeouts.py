"""Tells a program that is just too slow from a hopeless one."""

from dataclasses import replace

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.runner import Limits, Program, Result
from answerkey_tools.judge.tests import Test

NEAR = 2  # a time within this factor of the limit could fall either way on another machine


def run_patiently(
    pool: Pool, program: Program, limits: Limits, test: Test, *, alone: bool = False
) -> Result:
    """The verdict under `limits`, from a run that gets NEAR times as long."""
    longer = replace(limits, seconds=NEAR * limits.seconds)
    result = pool.judge(program, longer, *test.read(), alone=alone)
    if result.seconds <= limits.seconds:
        return result
    return Result(
        Verdict.TIME_LIMIT,
        f"more than {limits.seconds:g} s of processor time",
        result.seconds,
        result.memory_mib,
        output=result.output,
        advice=result.advice if result.verdict is Verdict.TIME_LIMIT else None,
        just_late=result.verdict is Verdict.ACCEPTED,
    )
