"""A problem's named tests, and the subtasks that a test counts for."""

import zlib
from collections.abc import Callable, Iterator
from itertools import starmap

from answerkey.operations.generate import any_scale, generators_of, obey_rules, random_parameters
from answerkey.problems import Problem
from answerkey.problems.generators import Dice, Draft, Generator
from answerkey.problems.plan import LARGE, PlannedTest, fill_rows, max_values
from answerkey.text.format import Format
from answerkey.text.limits import describe_broken_limit
from answerkey.text.reader import read


def plan_of(problem: Problem) -> list[PlannedTest]:
    """Returns the samples, the problem's plan or a test of each shape, and the subtasks' tests."""

    def sample(number: int, text: str) -> PlannedTest:
        parsed = read(problem.format, text)
        draft = parsed.parameters, [parsed.row(case).tolist() for case in range(parsed.cases)]
        return PlannedTest(f"sample-{number}", "the judge's sample", lambda _: draft)

    def shape_test(name: str, generator: Generator) -> PlannedTest:
        size = min(generator.size or problem.format.count.high, problem.format.count.high)
        return PlannedTest(
            name, generator.summary, lambda dice: generator.make(dice, size), large=size > LARGE
        )

    samples = [sample(number, text) for number, (text, _) in enumerate(problem.samples, 1)]
    if problem.plan:
        tests = list(problem.plan())
    else:
        tests = list(starmap(shape_test, generators_of(problem).items()))
    for number, subtask in enumerate(problem.subtasks[:-1], 1):
        tests += tests_within(subtask.narrow(problem.format), f"subtask-{number}")
    return samples + sorted(tests, key=lambda test: test.large)


def tests_within(form: Format, name: str) -> Iterator[PlannedTest]:
    """Yields tests that follow from the limits alone, so that every subtask has some."""
    low, high, longest = form.value.low, form.value.high, form.count.high

    def mixed(dice: Dice) -> Draft:
        def row() -> list[int]:
            length = dice.between(1, any_scale(dice, form.count)) if form.cases else longest
            return dice.row(length, low, any_scale(dice, form.value))

        return random_parameters(dice, form), fill_rows(form, row)

    def largest(_: Dice) -> Draft:
        parameters = tuple(limit.high for limit in form.parameters)
        return parameters, fill_rows(form, lambda: [high] * longest)

    def make_planned_test(shape: Callable[[Dice], Draft], reason: str) -> PlannedTest:
        return PlannedTest(
            f"{name}-{shape.__name__}",
            reason,
            lambda dice: obey_rules(form, shape(dice)),
            large=max_values(form) > LARGE,
        )

    yield make_planned_test(mixed, "lengths and values of any scale that the subtask allows")
    yield make_planned_test(largest, "the largest input that the subtask allows")


def make_test(problem: Problem, test: PlannedTest) -> Draft:
    return obey_rules(problem.format, test.make(Dice(zlib.crc32(test.name.encode()))))


def write_test(problem: Problem, test: PlannedTest) -> bytes:
    return problem.format.write(*make_test(problem, test))


def subtasks_of(problem: Problem, data: bytes) -> frozenset[int]:
    """Returns the numbers, from 1, of all the subtasks whose limits the input keeps.

    The last subtask takes every test, even past the judge's limits, so any failure costs points.
    """
    parsed = read(problem.format, data)
    last = len(problem.subtasks)
    forms = enumerate((subtask.narrow(problem.format) for subtask in problem.subtasks[:-1]), 1)
    return frozenset(
        {last, *(number for number, form in forms if not describe_broken_limit(form, parsed))}
    )
