"""The rules by which a group of the legacy format folds its members' results."""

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
from answerkey_tools.tasks.package_tools import JuryProgram, limits_of_jury

Fold = Callable[[Sequence[float]], float]
FOLDS: dict[str, Fold] = {"sum": math.fsum, "avg": fmean, "min": min, "max": max}
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_FLAGS = {*FOLDS, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted"}
_WORST_FIRST = (Verdict.CRASH, Verdict.MEMORY_LIMIT, Verdict.TIME_LIMIT, Verdict.OUTPUT_LIMIT)
_VERDICTS = {
    "AC": Verdict.ACCEPTED,
    "WA": Verdict.WRONG_ANSWER,
    "RTE": Verdict.CRASH,
    "TLE": Verdict.TIME_LIMIT,
}
_CODES = {verdict: code for code, verdict in _VERDICTS.items()} | {Verdict.MEMORY_LIMIT: "RTE"}
_REPLY = re.compile(r"\s*(AC|WA|RTE|TLE)\s+(-?\d{1,99}(\.\d*)?([eE]-?\d\d?)?)\s*")


def fold_of(flags: Sequence[str]) -> Fold:
    return FOLDS[next((flag for flag in reversed(flags) if flag in FOLDS), "sum")]


def default_grader(flags: Sequence[str], where: str) -> Aggregator:
    """Of several modes, the last one holds. `ignore_sample` is the caller's to heed."""
    if unknown := set(flags) - _FLAGS:
        raise unsupported(f"the grader flag {quote(min(unknown))} in {where}")
    fold = fold_of(flags)
    mode = next((flag for flag in reversed(flags) if flag in _VERDICT_MODES), "worst_error")

    def rule(outcomes: Sequence[Outcome]) -> Outcome:
        verdicts, verdict = {one.verdict for one in outcomes}, first_failure(outcomes)
        if mode == "always_accept" or (
            "accept_if_any_accepted" in flags and Verdict.ACCEPTED in verdicts
        ):
            verdict = Verdict.ACCEPTED
        elif mode != "first_error":
            verdict = next((worst for worst in _WORST_FIRST if worst in verdicts), verdict)
        return Outcome(verdict, fold([one.points for one in outcomes]))

    return rule


def own_grader(pool: Pool, grader: JuryProgram, flags: Sequence[str]) -> Aggregator:
    @cache
    def graded(results: str) -> Outcome:
        limits = replace(limits_of_jury(), output_bytes=1 << 20)
        ended, output = pool.run(grader.called(*flags), limits, results.encode())
        grader.require_ended(ended)
        if not (found := _REPLY.fullmatch(reply := output.decode(errors="replace"))):
            raise grader.error(f"it printed {quote(reply.strip())}, not a verdict and a score")
        return Outcome(_VERDICTS[found[1]], float(found[2]))

    def rule(outcomes: Sequence[Outcome]) -> Outcome:
        lines = (f"{_CODES.get(one.verdict, 'WA')} {float(one.points)}\n" for one in outcomes)
        return graded("".join(lines))

    return rule
