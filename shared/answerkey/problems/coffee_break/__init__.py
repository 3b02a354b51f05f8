"""Coffee Break: Codeforces 2057H."""

from answerkey.algorithms.coffee_break import first_overflow, most_students
from answerkey.messages import N_, _
from answerkey.problems import Problem
from answerkey.problems.coffee_break.format import FORMAT, SUBTASKS
from answerkey.problems.coffee_break.generators import GENERATORS
from answerkey.problems.folder import Folder
from answerkey.text.reader import Input


def answer(given: Input) -> memoryview:
    try:
        return most_students(given.values, given.bounds)
    except OverflowError:
        index = first_overflow(given.values, given.bounds)
    reason = _(
        "`{value}` takes the case's sum past the limit of 2^63 - 1: use smaller values",
        value=given.values[index],
    )
    raise given.refusal(index, reason)


_FOLDER = Folder(__name__)
PROBLEM = Problem(
    name="coffee-break",
    summary=N_(
        "Switching off the light in a room sends half of its students, rounded down, to each "
        "neighbour. For each room, print the most students it can come to hold."
    ),
    source="Codeforces 2057H",
    format=FORMAT,
    samples=_FOLDER.samples(),
    answer=answer,
    explain=_FOLDER.explain,
    picture=_FOLDER.picture,
    shapes=GENERATORS,
    time_limit=2,
    memory_limit=256,
    subtasks=SUBTASKS,
    statements=_FOLDER.statements(),
    plan=_FOLDER.plan,
    ladder=_FOLDER.ladder,
)
