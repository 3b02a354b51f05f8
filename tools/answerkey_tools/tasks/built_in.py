"""Makes a task of a problem that comes with answerkey."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from answerkey.messages import current_language
from answerkey.operations.compare import Difference
from answerkey.operations.plan import plan_of
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.problems.generators import Draft
from answerkey.text.reader import read
from answerkey_tools.digests import digest_of, digest_of_our_code
from answerkey_tools.judge.scoring import Group
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test
from answerkey_tools.statements.page import pages_of
from answerkey_tools.tasks.built_in_tests import write_planned_tests
from answerkey_tools.tasks.disk_cache import cached_tests
from answerkey_tools.tasks.input_shrinker import Shrinker, count_values


def make_built_in_task(
    problem: Problem, folder: Path, seconds: float | None = None, megabytes: int | None = None
) -> Task:
    """Returns a task whose tests are cached in `folder`. Limits default to the problem's."""
    # Hashing the code that generates the tests is far quicker than generating and hashing them.
    digest = digest_of(
        problem.name,
        [test.name for test in plan_of(problem)],
        [(subtask.points, subtask.at_most) for subtask in problem.subtasks],
        digest_of_our_code(),
    )
    tests_folder = folder / problem.name
    samples = [(data.encode(), answer.encode()) for data, answer in problem.samples]

    def generate_tests() -> list[Test]:
        return in_running_order(problem, list(write_planned_tests(problem, tests_folder)))

    return Task(
        name=problem.name,
        seconds=seconds or problem.time_limit,
        megabytes=megabytes or problem.memory_limit,
        groups=[Group(n, subtask.points) for n, subtask in enumerate(problem.subtasks, 1)],
        tests=cache(lambda: cached_tests(tests_folder, digest, generate_tests)),
        digest=digest,
        sample=samples[0] if samples else None,
        inputs=_ProblemInputs(problem),
    )


def with_descriptions(task: Task, problem: Problem) -> Task:
    """Adds the title and each subtask's limits, in the user's language if the statement has it."""
    pages = pages_of(problem, scoring=True)
    page = next((page for page in pages if page.language == current_language()), pages[0])
    pairs = zip(task.groups, problem.subtasks, strict=True)
    groups = [replace(group, limits=page.limits_of(subtask)) for group, subtask in pairs]
    return replace(task, title=page.title, groups=groups)


def in_running_order(problem: Problem, tests: list[Test]) -> list[Test]:
    """Puts a sample first, then the subtasks in order, since a failure also decides later subtasks.

    Within a subtask the small tests come first, since a small failure is the quickest to shrink.
    The large tests follow from the largest down, so that a slow program is stopped at once.
    """
    large = {test.name for test in plan_of(problem) if test.large}

    def rank(test: Test) -> tuple[int, int, bool, int]:
        is_large = test.name in large
        size = test.input.stat().st_size + test.answer.stat().st_size if is_large else 0
        return min(test.groups), -len(test.groups), is_large, -size

    return [*tests[:1], *sorted(tests[1:], key=rank)]


@dataclass(frozen=True)
class _ProblemInputs:
    """This class implements the judge's `Inputs` protocol."""

    problem: Problem

    @property
    def has_cases(self) -> bool:
        return bool(self.problem.format.cases)

    def answer(self, data: bytes) -> bytes:
        return solve(self.problem, data)

    def size(self, data: bytes) -> int:
        return len(read(self.problem.format, data).values)

    def shrink(
        self, data: bytes, difference: Difference | None, fails: Callable[[bytes, int], bool]
    ) -> None:
        form = self.problem.format
        parameters, rows = parse_draft(self.problem, data)
        guesses: list[Draft] = []
        if difference:
            row = rows[difference.case - 1]
            guesses = [(parameters, [row[: difference.position]]), (parameters, [row])]

        def draft_fails(draft: Draft) -> bool:
            return fails(form.write(*draft), count_values(draft))

        Shrinker(form, (parameters, rows), draft_fails).shrink(*guesses)


def parse_draft(problem: Problem, data: bytes) -> Draft:
    parsed = read(problem.format, data)
    return parsed.parameters, [parsed.row(case).tolist() for case in range(parsed.cases)]
