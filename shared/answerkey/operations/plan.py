"""A problem's named tests, and the subtasks that a test counts for."""

import zlib
from collections.abc import Callable, Iterator
from itertools import starmap

from answerkey.operations.generate import any_scale, generators_of, obey_rules
from answerkey.problems import Problem
from answerkey.problems.generators import Dice, Draft, Generator
from answerkey.problems.plan import LARGE, PlannedTest, filled, room_in
from answerkey.text.format import Format
from answerkey.text.limits import past_limits
from answerkey.text.reader import read


def plan_of(problem: Problem) -> list[PlannedTest]:
    """The samples, then the problem's own plan or one test a shape, and some for each subtask."""

    def sample(number: int, text: str) -> PlannedTest:
        given = read(problem.format, text)
        draft = given.parameters, [given.row(case).tolist() for case in range(given.cases)]
        return PlannedTest(f"sample-{number}", "the judge's sample", lambda _: draft)

    def of_shape(name: str, generator: Generator) -> PlannedTest:
        size = min(generator.size or problem.format.count.high, problem.format.count.high)
        return PlannedTest(
            name, generator.summary, lambda dice: generator.make(dice, size), large=size > LARGE
        )

    samples = [sample(number, text) for number, (text, _) in enumerate(problem.samples, 1)]
    tests = (
        [*problem.plan()] if problem.plan else [*starmap(of_shape, generators_of(problem).items())]
    )
    for number, subtask in enumerate(problem.subtasks[:-1], 1):
        tests += tests_within(subtask.narrow(problem.format), f"subtask-{number}")
    return samples + sorted(tests, key=lambda test: test.large)


def tests_within(form: Format, name: str) -> Iterator[PlannedTest]:
    """Tests that follow from the limits alone, so that no subtask is without any."""
    low, high, longest = form.value.low, form.value.high, form.count.high

    def mixed(dice: Dice) -> Draft:
        def row() -> list[int]:
            length = dice.between(1, any_scale(dice, form.count)) if form.cases else longest
            return dice.row(length, low, any_scale(dice, form.value))

        parameters = tuple(dice.between(p.low, any_scale(dice, p)) for p in form.parameters)
        return parameters, filled(form, row)

    def largest(_: Dice) -> Draft:
        return tuple(p.high for p in form.parameters), filled(form, lambda: [high] * longest)

    def planned(shape: Callable[[Dice], Draft], reason: str) -> PlannedTest:
        return PlannedTest(
            f"{name}-{shape.__name__}",
            reason,
            lambda dice: obey_rules(form, shape(dice)),
            large=room_in(form) > LARGE,
        )

    yield planned(mixed, "lengths and values of any scale that the subtask allows")
    yield planned(largest, "the largest input that the subtask allows")


def make_test(problem: Problem, test: PlannedTest) -> Draft:
    return obey_rules(problem.format, test.make(Dice(zlib.crc32(test.name.encode()))))


def write_test(problem: Problem, test: PlannedTest) -> bytes:
    return problem.format.write(*make_test(problem, test))


def subtasks_of(problem: Problem, data: bytes) -> frozenset[int]:
    """The numbers, from 1, of all the subtasks whose limits the input keeps.

    The last takes every test, even one past the judge's limits, so no failure leaves 100 points.
    """
    given, last = read(problem.format, data), len(problem.subtasks)
    forms = enumerate((subtask.narrow(problem.format) for subtask in problem.subtasks[:-1]), 1)
    return frozenset({last, *(number for number, form in forms if not past_limits(form, given))})
