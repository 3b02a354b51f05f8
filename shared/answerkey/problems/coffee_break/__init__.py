"""Coffee Break: Codeforces 2057H."""

from answerkey.algorithms.coffee_break import first_overflow, most_students
from answerkey.problems import Problem, explanation_in
from answerkey.problems.coffee_break.format import FORMAT
from answerkey.problems.coffee_break.generators import GENERATORS
from answerkey.problems.coffee_break.statement import STATEMENTS
from answerkey.problems.plan import PlannedTest
from answerkey.text.reader import Input


def answer(given: Input) -> memoryview:
    try:
        return most_students(given.values, given.bounds)
    except OverflowError:
        index = first_overflow(given.values, given.bounds)
    reason = f"`{given.values[index]}` takes the case's sum past the limit of 2^63 - 1"
    raise given.refusal(index, f"{reason}: use smaller values")


def _plan() -> tuple[PlannedTest, ...]:
    from answerkey.problems.coffee_break.plan import TESTS  # solving starts without it

    return TESTS


PROBLEM = Problem(
    name="coffee-break",
    summary=(
        "Switching off the light in a room sends half of its students, rounded down, to each "
        "neighbour. For each room, print the most students it can come to hold."
    ),
    source="Codeforces 2057H",
    format=FORMAT,
    samples=(
        (
            "3\n2\n8 0\n5\n2 2 2 2 2\n5\n0 0 9 0 0\n",
            "8 4\n4 5 4 5 4\n4 6 9 6 4\n",
        ),
    ),
    answer=answer,
    explain=explanation_in(__name__),
    shapes=GENERATORS,
    time_limit=2,
    memory_limit=256,
    statements=STATEMENTS,
    plan=_plan,
)
