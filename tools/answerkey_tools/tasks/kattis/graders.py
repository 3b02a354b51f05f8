"""Implements the legacy format's graders, which combine the results of a group's members."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean

from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.scoring import Aggregator, Outcome, first_failure
from answerkey_tools.tasks.package import unsupported
from answerkey_tools.tasks.package_tools import PackageTool, tool_limits

_SCORE_MODES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "avg": fmean,
    "min": min,
    "max": max,
}
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_FLAGS = {*_SCORE_MODES, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted"}
_WORST_FIRST = (Verdict.CRASH, Verdict.MEMORY_LIMIT, Verdict.TIME_LIMIT, Verdict.OUTPUT_LIMIT)
_VERDICTS = {
    "AC": Verdict.ACCEPTED,
    "WA": Verdict.WRONG_ANSWER,
    "RTE": Verdict.CRASH,
    "TLE": Verdict.TIME_LIMIT,
}
_CODES = {verdict: code for code, verdict in _VERDICTS.items()} | {Verdict.MEMORY_LIMIT: "RTE"}
_REPLY = re.compile(r"\s*(AC|WA|RTE|TLE)\s+(-?\d{1,99}(\.\d*)?([eE]-?\d\d?)?)\s*")


def combine_scores(scores: Sequence[float], flags: Sequence[str]) -> float:
    mode = next((flag for flag in reversed(flags) if flag in _SCORE_MODES), "sum")
    return _SCORE_MODES[mode](scores)


def default_grader(flags: Sequence[str], where: str) -> Aggregator:
    """Of several modes in `flags`, the last wins. The caller must apply `ignore_sample`."""
    if unknown := set(flags) - _FLAGS:
        raise unsupported(f"the grader flag {quote(min(unknown))} in {where}")
    mode = next((flag for flag in reversed(flags) if flag in _VERDICT_MODES), "worst_error")
    accepts_if_any = "accept_if_any_accepted" in flags

    def aggregate(outcomes: Sequence[Outcome]) -> Outcome:
        verdicts = {outcome.verdict for outcome in outcomes}
        verdict = first_failure(outcomes)
        if mode == "always_accept" or (accepts_if_any and Verdict.ACCEPTED in verdicts):
            verdict = Verdict.ACCEPTED
        elif mode != "first_error":
            verdict = next((worst for worst in _WORST_FIRST if worst in verdicts), verdict)
        return Outcome(verdict, combine_scores([outcome.points for outcome in outcomes], flags))

    return aggregate


def custom_grader(pool: Pool, grader: PackageTool, flags: Sequence[str]) -> Aggregator:
    @cache
    def run_grader(grader_input: str) -> Outcome:
        limits = replace(tool_limits(), output_bytes=1 << 20)
        result, output = pool.run(grader.with_arguments(*flags), limits, grader_input.encode())
        grader.require_clean_exit(result)
        reply = output.decode(errors="replace")
        match = _REPLY.fullmatch(reply)
        if not match:
            raise grader.error(f"it printed {quote(reply.strip())}, not a verdict and a score")
        return Outcome(_VERDICTS[match[1]], float(match[2]))

    def aggregate(outcomes: Sequence[Outcome]) -> Outcome:
        return run_grader("".join(map(_grader_line, outcomes)))

    return aggregate


def _grader_line(outcome: Outcome) -> str:
    return f"{_CODES.get(outcome.verdict, 'WA')} {float(outcome.points)}\n"
