"""Filters an evaluation for the student's page, so that nothing from a secret test is shown."""

from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.advice import Advice
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import read_head
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.reason_translations import translate_reason

_MAX_SHOWN_BYTES = 64 << 10


@dataclass(frozen=True)
class ShownFailure:
    """A failed test. `input` and `answer` are None if only the judge may see them."""

    test: Test
    result: Result
    input: str | None
    answer: str | None
    checker_message: str


@dataclass(frozen=True)
class Feedback:
    evaluation: Evaluation
    shows_tests: bool

    def may_show(self, test: Test) -> bool:
        return self.shows_tests or not test.is_secret

    def size_of(self, test: Test) -> int:
        """Returns the number of values in a built-in problem's test."""
        assert self.evaluation.task.inputs
        return self.evaluation.task.inputs.size(test.input.read_bytes())

    def purpose_of(self, test: Test) -> str:
        return translate_reason(test.reason)

    @property
    def advice(self) -> list[Advice]:
        """Lists each mistake once, without the text that the program printed on a secret test."""
        runs = sorted(self.evaluation.failures, key=lambda run: not self.may_show(run[0]))
        by_mistake: dict[object, Advice] = {}
        for test, result in runs:
            if advice := result.advice:
                shown = advice if self.may_show(test) else replace(advice, subject="")
                by_mistake.setdefault(advice.mistake, shown)
        return list(by_mistake.values())

    @property
    def failure(self) -> ShownFailure | None:
        """Returns the first failure that may be shown."""
        for test, result in self.evaluation.failures:
            if self.may_show(test):
                files = (test.input, test.answer) if self.shows_tests else test.sample_files
                data, answer = map(_read_start, files) if files else (None, None)
                is_from_checker = result.verdict is Verdict.WRONG_ANSWER and not result.difference
                message = result.detail if self.shows_tests and is_from_checker else result.hint
                # The difference quotes the real answer, which a package may keep back.
                shows_real_answer = files and files[1] == test.answer
                shown = result if shows_real_answer else replace(result, difference=None)
                return ShownFailure(test, shown, data, answer, message)
        return None


def _read_start(path: Path) -> str:
    start = read_head(path, _MAX_SHOWN_BYTES + 1)
    text = start[:_MAX_SHOWN_BYTES].decode(errors="replace")
    return f"{text}…" if len(start) > _MAX_SHOWN_BYTES else text
