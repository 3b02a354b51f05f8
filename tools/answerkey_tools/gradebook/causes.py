"""Guesses the cause of a failure on a large test, in the reader's language."""

import re
import signal

from answerkey.messages import N_, _
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.results import Result

_SMALL_ARRAY = N_("an array is too small for this input, or an index leaves it")
_RECURSION = N_("the recursion is too deep")
_DIVISION = N_("it divides by zero")
_OVERFLOW = N_("a number does not fit in its type")
_BY_ERROR = {
    re.compile("(?i)recursion|stack.?overflow|overflowed its stack|call stack"): _RECURSION,
    re.compile("(?i)out.?of.?(range|bounds)|IndexError|buffer.overflow|range check"): _SMALL_ARRAY,
    re.compile("(?i)(division|divide|/) by zero|DivideByZero|ZeroDivision"): _DIVISION,
    re.compile("(?i)overflow|NumberFormatException|InputMismatchException"): _OVERFLOW,
    re.compile("(?i)corrupt|invalid (pointer|size)|stack smashing|access violation"): _SMALL_ARRAY,
}
_BAD_ACCESS = N_(
    "an array is too small for this input, an index leaves it, or the recursion is too deep"
)
_BY_SIGNAL = {signal.SIGSEGV: _BAD_ACCESS, signal.SIGBUS: _BAD_ACCESS, signal.SIGFPE: _DIVISION}
_WRONG_OUTPUT = N_("a number does not fit in its type or loses digits, or an array is too small")
_BY_VERDICT = {
    Verdict.WRONG_ANSWER: _WRONG_OUTPUT,
    Verdict.UNREADABLE_OUTPUT: _WRONG_OUTPUT,
    Verdict.TIME_LIMIT: N_("it needs a faster idea, or quicker reading and printing"),
    Verdict.MEMORY_LIMIT: N_("it keeps too much data, or the recursion is too deep"),
    Verdict.OUTPUT_LIMIT: N_("a loop that prints never ends, or debugging output was left in"),
}


def likely_cause(result: Result) -> str:
    """Returns nothing if the failure suggests no cause, or if its mistake is already named."""
    if result.advice:
        return ""
    if result.verdict is not Verdict.CRASH:
        return _(_BY_VERDICT.get(result.verdict, ""))
    by_error = (cause for pattern, cause in _BY_ERROR.items() if pattern.search(result.errors))
    by_signal = (cause for number, cause in _BY_SIGNAL.items() if result.exit_code == -number)
    return _(next(by_error, "") or next(by_signal, ""))
