"""The result of one run of a program, and how to summarize the program's errors."""

import re
from dataclasses import dataclass, replace

from answerkey.operations.compare import Difference
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.advice import Advice

_SANITIZER = re.compile(r"^.*(runtime error:|ERROR: AddressSanitizer)", re.MULTILINE)
# C#, Go and JavaScript say what went wrong before the stack trace.
_ERROR_BEFORE_A_TRACE = re.compile(
    r"^(Unhandled exception\. |System\.[\w.]*Exception|panic: |fatal error: "
    r"|\w*Error\b.*: (?=[\s\S]*\nNode\.js v)).*",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    detail: str = ""
    seconds: float = 0
    memory_mib: float = 0
    waited: float = 0  # seconds in which the program was ready to run, but the machine was busy
    exit_code: int | None = None  # negative for a signal, and None if we stopped the program
    cause: str = ""  # the signal or the exit code of a crash, in words
    errors: str = ""  # the program's standard error, which is dropped if the test passed
    output: str = ""  # the start of the program's output, which is dropped if the test passed
    difference: Difference | None = None
    advice: Advice | None = None
    just_late: bool = False  # A near miss: the answer was right, but came a little too late.
    score: float | None = None  # the checker's score, if it gave one
    is_share: bool = False  # The score is a share of the test's points, from 0 to 1.
    hint: str = ""  # the part of the checker's message that is meant for the student

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.ACCEPTED

    def with_verdict(self, checked: "Result") -> "Result":
        """Returns this run's result with the checker's verdict, message and score."""
        return replace(
            self,
            verdict=checked.verdict,
            detail=checked.detail,
            difference=checked.difference,
            score=checked.score,
            is_share=checked.is_share,
            hint=checked.hint,
        )

    @property
    def summary(self) -> str:
        facts = ": ".join(filter(None, (self.cause, self.detail)))
        return f"{facts}. {self.advice}" if self.advice else facts


def sanitizer_report(errors: str) -> list[str]:
    """Returns the lines of a sanitizer's report, without its dump of shadow bytes."""
    match = _SANITIZER.search(errors)
    return errors[match.start() :].partition("\nShadow bytes")[0].splitlines() if match else []


def main_error_line(errors: str) -> str:
    """Returns the line of standard error that best explains a crash.

    That is usually the last line outside a stack trace, which in Java is the root cause.
    """
    if report := sanitizer_report(errors):
        lines = report[:1]
    elif match := _ERROR_BEFORE_A_TRACE.search(errors):
        lines = [match[0]]
    else:
        trace = ("\t", "  $", "note:")
        lines = [row for row in errors.splitlines() if row.strip() and not row.startswith(trace)]
    return lines[-1].strip()[:300] if lines else ""
