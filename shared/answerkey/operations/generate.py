"""Valid inputs from a seed. Any problem gets the common shapes from its declared limits."""

from answerkey.errors import ArgumentError
from answerkey.messages import N_, _
from answerkey.problems import Problem
from answerkey.problems.generators import Dice, Draft, Generator, deal, max_cases
from answerkey.quoting import quote
from answerkey.text.format import Format, Limit, Parameters


def generate(problem: Problem, name: str, seed: int, size: int | None = None) -> Draft:
    shapes = generators_of(problem)
    max_size = problem.format.count.high
    if name not in shapes:
        raise ArgumentError(
            _(
                "{name} is not a shape: choose from {shapes}",
                name=quote(name),
                shapes=", ".join(shapes),
            )
        )
    if size is None:
        size = min(shapes[name].size or max_size, max_size)
    if not 1 <= size <= max_size:
        raise ArgumentError(
            _("the size must be from 1 to {most}, the judge's limit", most=max_size)
        )
    return obey_rules(problem.format, shapes[name].make(Dice(seed), size))


def obey_rules(form: Format, draft: Draft) -> Draft:
    """Returns the nearest input that obeys the judge's rules."""
    parameters, rows = draft
    for rule in form.rules:
        if rule.on_parameters:
            parameters = tuple(rule.fix(parameters))
        else:
            rows = list(map(rule.fix, rows))
    return parameters, rows


def generators_of(problem: Problem) -> dict[str, Generator]:
    form = problem.format
    low, high = form.value.low, form.value.high
    cases = max_cases(form)

    def tiny(dice: Dice, size: int) -> Draft:
        parameters = tuple(
            dice.between(limit.low, min(limit.low + 2, limit.high)) for limit in form.parameters
        )
        return parameters, [dice.row(size, low, min(low + dice.pick(1, size, 2 * size), high))]

    def random(dice: Dice, size: int) -> Draft:
        parameters = random_parameters(dice, form)
        values = dice.row(size, low, any_scale(dice, form.value))
        return parameters, deal(values, dice.between(1, min(cases, 5)))[1]

    def extreme(dice: Dice, size: int) -> Draft:
        parameters = tuple(dice.pick(limit.low, limit.high) for limit in form.parameters)
        ends = low, min(low + 1, high), max(high - 1, low), high, high
        return parameters, [[dice.pick(*ends) for _place in range(size)]]

    def largest(_dice: Dice, size: int) -> Draft:
        return tuple(limit.high for limit in form.parameters), [[high] * size]

    def many(dice: Dice, size: int) -> Draft:
        return deal(dice.row(size, low, high), cases)

    def mixed(dice: Dice, size: int) -> Draft:
        rows: list[list[int]] = []
        while size:
            if len(rows) + 1 == cases:
                length = size
            else:
                length = dice.between(1, min(dice.pick(2, 6, size), size))
            top = dice.pick(low + 1, low + length, low + 4 * length, any_scale(dice, form.value))
            rows.append(dice.row(length, low, min(top, high)))
            size -= length
        return (), rows

    shapes = {
        "tiny": Generator(summary=N_("a few small values"), make=tiny, size=6),
        "random": Generator(summary=N_("values of any one scale"), make=random, size=100),
        "extreme": Generator(
            summary=N_("values at the ends of their range"), make=extreme, size=100
        ),
        "largest": Generator(summary=N_("the largest file that the judge allows"), make=largest),
    }
    if form.cases:
        shapes["many"] = Generator(summary=N_("the most cases"), make=many)
        shapes["mixed"] = Generator(
            summary=N_("cases that differ in length and scale"), make=mixed, size=100
        )
    return {**shapes, **problem.shapes}


def random_parameters(dice: Dice, form: Format) -> Parameters:
    return tuple(dice.between(limit.low, any_scale(dice, limit)) for limit in form.parameters)


def any_scale(dice: Dice, limit: Limit) -> int:
    """Picks an upper bound with any number of bits, so small values are as likely as large."""
    return min(limit.low + (1 << dice.between(1, limit.high.bit_length())), limit.high)
