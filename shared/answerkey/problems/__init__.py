"""The problem record. Each package in this folder defines one, as `PROBLEM`.

The modules beside those packages hold the parts from which a problem is built.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from answerkey.errors import InputError, RecordError
from answerkey.problems.generators import Generator
from answerkey.problems.subtask import Subtask, validate_subtasks
from answerkey.quoting import quote
from answerkey.text.format import Format
from answerkey.text.limits import describe_broken_limit
from answerkey.text.reader import Input, read

TYPE_CHECKING = False  # `typing` and these modules would take a start past its budget
if TYPE_CHECKING:
    from answerkey.problems.explanation import Explanation, Picture, Question
    from answerkey.problems.ladder import Ladder
    from answerkey.problems.plan import PlannedTest
    from answerkey.problems.statement import Statement


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Problem:
    """All that the operations need to know of one problem. `Folder` supplies most of it."""

    name: str
    summary: str
    source: str
    format: Format
    samples: tuple[tuple[str, str], ...]
    # Gives one answer for each value, and raises `Input.refusal` for a value that it cannot take.
    answer: Callable[[Input], memoryview]
    explain: "Callable[[Question], Explanation]"
    # Generators by the name of their shape. They add to the common ones, or replace them.
    shapes: Mapping[str, Generator]
    time_limit: float = 2  # in seconds
    memory_limit: int = 256  # in MB
    subtasks: Sequence[Subtask] = (Subtask(100),)
    statements: "Mapping[str, Statement]" = field(default_factory=dict)  # by language: `en`, `ru`
    plan: "Callable[[], Sequence[PlannedTest]] | None" = None  # by default, a test of each shape
    ladder: "Callable[[], Ladder] | None" = None  # its rungs replace those made from the shapes
    picture: "Callable[[Question, Explanation], Picture | None] | None" = None

    def __post_init__(self) -> None:
        try:
            validate_subtasks(self.subtasks, self.format)
            if not isinstance(self.statements, Mapping):
                raise RecordError("`statements` must be a mapping, such as `Folder.statements()`")
            for number, sample in enumerate(self.samples, 1):
                self._check_sample(f"sample {number}", *sample)
        except RecordError as error:
            raise RecordError(f"{self.name}: {error}") from None

    def _check_sample(self, label: str, text: str, output: str) -> None:
        try:
            parsed = read(self.format, text)
            if excess := describe_broken_limit(self.format, parsed):
                raise RecordError(f"{label} is past the limits: {excess}")
            if list(map(str, self.answer(parsed))) != output.split():
                raise RecordError(f"the output of {label} is not what `answer` gives")
        except InputError as error:
            raise RecordError(f"{label} cannot be read: {error}") from None

    @property
    def has_subtasks(self) -> bool:
        return len(self.subtasks) > 1

    def with_answer(self, answer: Callable[[Input], memoryview]) -> "Problem":
        """Returns a copy with another `answer`. Unlike `replace`, it does not check the samples."""
        other = copy(self)
        object.__setattr__(other, "answer", answer)
        return other

    def with_notice_handler(self, handle: Callable[[str], object]) -> "Problem":
        """Returns a copy that calls `handle` with an input's `notice`, such as a skipped title."""

        def answer(parsed: Input) -> memoryview:
            if parsed.notice:
                handle(parsed.notice)
            return self.answer(parsed)

        return self.with_answer(answer)


def names() -> list[str]:
    folders = (entry.name for path in __path__ for entry in os.scandir(path) if entry.is_dir())
    return sorted(folder.replace("_", "-") for folder in folders if folder[0].isalpha())


@cache
def load(name: str) -> Problem:
    """Imports only the problem asked for, which keeps a cold start short."""
    if name not in names():
        raise InputError(f"{quote(name)} is not a problem: choose from {', '.join(names())}")
    problem: Problem = import_module(f"{__name__}.{name.replace('-', '_')}").PROBLEM
    return problem
